import type { Fact } from '../../../evidence/model.js';
import type { Graph } from '../../../graph/graph.js';
import { groupBy, refOf } from '../../../graph/object-index.js';
import type { PodOwner } from '../../../graph/owners.js';
import { allContainers } from '../../../graph/ports.js';
import type { Kinds } from '../../../kube/partial-objects.js';
import { capital, code, codes } from '../../format/text.js';
import { named, type ObjectFault } from '../fault.js';
import { portsOf } from './call-wording.js';

type Service = Kinds['Service'];

const CANNOT_CONNECT = /refused|timed? ?out|link failure|(?:not|n't|unable to|failed to) connect/i;
/** Such a variable is the app's own port. */
const OWN_PORT = /^(?:service|server|app|http|api)$/;

/** A host often comes from a Secret while its port is in plain sight. The variable's name then says what it is for. */
export function lonePortFaults(graph: Graph): ObjectFault[] {
  const byWord = groupBy(graph.all('Service'), ({ metadata: { name, namespace = '' } }) =>
    name.split('-').map((word) => `${namespace}/${word}`),
  );
  if (byWord.size === 0) return [];
  return graph.owners.flatMap((owner) => {
    const backends = graph.backendsOf(owner);
    const unready = backends.find(({ pod }) => pod && graph.subjectOf(refOf(pod))?.ready === false);
    const error = connectionError(owner, graph);
    const backend = unready ?? (error && backends[0]);
    if (!backend) return [];
    const paired = new Set(graph.callsBy(owner).map(({ setting }) => setting?.portName));
    const variables = allContainers(backend).flatMap(({ env = [] }) => env);
    return variables.flatMap(({ name = '', value = '' }) => {
      const word = /([A-Z\d]{3,30})_PORT$/.exec(name)?.[1]?.toLowerCase() ?? '';
      const services = OWN_PORT.test(word) ? [] : (byWord.get(`${owner.namespace ?? ''}/${word}`) ?? []);
      const [service] = services;
      const mayFit = (one: Service): boolean =>
        graph.inFrontOf(owner).includes(one) ||
        (one.spec?.ports?.some(({ port }) => String(port) === value) ?? true);
      if (!service || paired.has(name) || !/^\d+$/.test(value) || services.some(mayFit)) return [];
      const names = codes(services.map(({ metadata }) => metadata.name));
      const ports = [...new Set(services.slice(0, 5).map(portsOf))].join(', ');
      return {
        cause: 'service.port',
        object: owner,
        mayExplain: owner.pods.map(refOf),
        title: 'The app calls a port that the Service does not have',
        summary: `${capital(named(owner))} ${error ? 'cannot connect' : 'is not Ready'}, and its ${code(name)} is ${value}, while ${services.length > 1 ? `Services ${names} have` : `Service ${names} has`} only port ${ports}.`,
        advice: `Set ${code(name)} to the Service's port.`,
        quotes: [
          graph.cite(backend.object, new RegExp(`${word}_PORT`, 'i')),
          graph.cite(service, /^port:/i),
          error,
        ],
        toConfirm:
          "The host that goes with this port would settle it. It is not shown, so I went by the variable's name.",
      };
    });
  });
}

function connectionError({ pods }: PodOwner, graph: Graph): Fact | undefined {
  return pods
    .flatMap((pod) => graph.subjectOf(refOf(pod))?.facts ?? [])
    .findLast(({ log, text }) => log && CANNOT_CONNECT.test(text));
}
