import type { Diagnosis, Prose } from '../diagnosis/diagnosis.js';
import { desiredPods, ownedBy, type Family, type Pod } from '../fixes/objects.js';
import { NotCalledFor, Refusal } from '../fixes/plan.js';
import { isLive, isWell, symptomOf } from '../fixes/pod-state.js';
import type { Target } from '../reference/reference.js';
import type { FixKind, Status } from '../rules/vocabulary.js';
import { ClusterError, type LiveFinding } from './cluster.js';
import { Dossier } from './dossier.js';
import { readFamilies, readFamily, targetOf, topOwner } from './family.js';
import { diagnoseLive, spokesPod, troubleIn, type Link } from './findings.js';
import { PLANNERS } from './planners.js';

const MAX_SYMPTOMS = 4;
/** In a namespace, the events and logs of this many workloads are read. */
const MAX_WORKLOADS = 25;
const WORST_FIRST: Status[] = ['failing', 'unknown', 'recovered', 'healthy'];

interface Case {
  family: Family;
  pod?: Pod;
  diagnosis: Diagnosis;
  affected: number;
}

export async function examine(
  link: Link,
  target: Target,
  allowed: readonly FixKind[],
): Promise<LiveFinding[]> {
  const cases = await casesOf(link, target);
  const rank = ({ diagnosis }: Case): number => WORST_FIRST.indexOf(diagnosis.status);
  cases.sort((a, b) => rank(a) - rank(b) || b.affected - a.affected);
  return Promise.all(cases.map((found) => toFinding(link, found, allowed)));
}

async function casesOf(link: Link, { kind, namespace, name }: Target): Promise<Case[]> {
  const { api } = link;
  if (kind === 'Namespace') return namespaceCases(link, namespace);
  if (kind === 'Pod') return [await podCase(link, await api.get('Pod', namespace, name))];

  const named = await api.get(kind, namespace, name);
  const family = await readFamily(api, await topOwner(api, named));
  if (family.workload === named) return familyCases(link, family);
  // One Job of a CronJob, or one ReplicaSet, is judged by its own pods and fixed through its owner.
  return familyCases(link, family, { workload: named, children: [], pods: ownedBy([named], family.pods) });
}

async function podCase(link: Link, pod: Pod): Promise<Case> {
  const dossier = new Dossier(link.api);
  const reading = topOwner(link.api, pod).then(
    async (workload) =>
      (await dossier.tolerate('its sibling pods', readFamily(link.api, workload))) ?? {
        workload,
        children: [],
        pods: [pod],
      },
  );
  const diagnosis = await diagnoseLive(link, reading, pod, dossier);
  const family = await reading;
  const alike = family.pods.filter((other) => symptomOf(other) === symptomOf(pod)).length;
  return { family, pod, diagnosis, affected: diagnosis.status === 'healthy' ? 0 : Math.max(1, alike) };
}

/** One pod is diagnosed for each symptom, and symptoms with one cause become one case. */
export async function familyCases(link: Link, family: Family, part = family): Promise<Case[]> {
  const now = Date.now();
  const groups = troubleIn(part, now).slice(0, MAX_SYMPTOMS);
  if (!groups.length) {
    const pod = spokesPod(part, now);
    return [{ family, pod, diagnosis: await diagnoseLive(link, pod ? family : part, pod), affected: 0 }];
  }
  const cases = await Promise.all(
    groups.map(async ([pod, ...alike]): Promise<Case> => {
      const diagnosis = await diagnoseLive(
        link,
        pod || part.workload.kind === 'Deployment' ? family : part,
        pod,
      );
      const lacking = Math.max(1, desiredPods(part.workload) - part.pods.filter(isLive).length);
      return {
        family,
        pod,
        diagnosis,
        affected: diagnosis.status === 'healthy' ? 0 : pod ? alike.length + 1 : lacking,
      };
    }),
  );
  const merged = new Map<string, Case>();
  for (const found of cases) {
    const key = `${found.diagnosis.cause} ${found.diagnosis.status}`;
    const first = merged.get(key);
    merged.set(key, first ? { ...first, affected: first.affected + found.affected } : found);
  }
  const failing = [...merged.values()].filter(({ diagnosis }) => diagnosis.status === 'failing');
  return failing.length ? failing : [...merged.values()];
}

async function namespaceCases(link: Link, namespace: string): Promise<Case[]> {
  const now = Date.now();
  const shared = new Dossier(link.api);
  const families = await readFamilies(link.api, namespace, (read) => shared.tolerate('every workload', read));
  const troubled = families.filter((family) => troubleIn(family, now).length > 0);
  const thorough = new Set(troubled.slice(0, MAX_WORKLOADS));

  const glance = (family: Family): Case => {
    const dossier = new Dossier(link.api);
    const [group] = troubleIn(family, now);
    const pod = group ? group[0] : spokesPod(family, now);
    const subject = pod ?? family.workload;
    dossier.addObject(subject);
    const skipped = group
      ? ['Too much fails here to read all events and logs. Ask about this workload by name.']
      : [];
    const options = { focus: { namespace, name: subject.metadata.name }, gaps: [...shared.gaps, ...skipped] };
    const affected = group ? family.pods.filter((other) => !isWell(other, now)).length : 0;
    return { family, pod, diagnosis: link.diagnose(dossier.sources, options), affected };
  };
  const cases = await Promise.all([...thorough].map((family) => familyCases(link, family)));
  return [...cases.flat(), ...families.filter((family) => !thorough.has(family)).map(glance)];
}

async function toFinding(link: Link, found: Case, allowed: readonly FixKind[]): Promise<LiveFinding> {
  const { family, pod, diagnosis, affected } = found;
  const { cluster } = link.api;
  const situation = { ...family, cluster, pod, container: diagnosis.about.container, now: Date.now() };
  const kinds = diagnosis.fixes.filter((kind) => allowed.includes(kind));
  const objections = await Promise.all(
    kinds.map((kind) =>
      PLANNERS[kind](link, situation).then(
        () => undefined,
        (error: unknown): Prose[] => {
          if (error instanceof NotCalledFor) return [];
          if (error instanceof Refusal) return [error.message];
          if (error instanceof ClusterError) return [`I cannot offer \`${kind}\`. ${error.message}`];
          throw error;
        },
      ),
    ),
  );
  return {
    workload: targetOf(cluster, family.workload.kind === 'Pod' && pod ? pod : family.workload),
    ...(pod && { pod: { name: pod.metadata.name, uid: pod.metadata.uid } }),
    diagnosis,
    affectedPods: affected,
    totalPods: Math.max(family.pods.length, desiredPods(family.workload), affected),
    offers: kinds.filter((_, at) => !objections[at]),
    declined: [...new Set(objections.flatMap((objection) => objection ?? []))],
  };
}
