import { isPod, type Subject } from '../../evidence/model.js';
import { countWorkloads, SEVERAL_WORKLOADS } from '../format/subject.js';
import { code, sentences } from '../format/text.js';
import { listingClue } from '../listing/clues.js';

/** A healthy pod gets through each step of its start in less than this many seconds. */
const SLOW_START = 300;

function whySlow(pods: Subject[]): string {
  const workloads = countWorkloads(pods.filter(({ status }) => status === 'ContainerCreating'));
  return workloads >= SEVERAL_WORKLOADS
    ? `${workloads} workloads are stuck there, so it is most often the node's network plugin or runtime, and no one pod's volume.`
    : 'After this long, it is most often a volume or Secret that cannot be mounted, or the network plugin.';
}

/** How far a pod with this status has got, which rules out the steps before. */
export function statusMeaning(subject: Subject, around: Subject[]): string | undefined {
  const { status, node, age = 0, detailed, containers } = subject;
  if (!isPod(subject)) return undefined;
  const inits = subject.facts
    .map(({ text }) => /with incomplete status: \[([^\]]{1,200})\]/.exec(text)?.[1])
    .find(Boolean);
  if (inits)
    return `The init container ${code(inits)} has not finished, and the app cannot start until it has. Either it runs and waits for something, which its own log would name, or the pod is held up before it.`;
  // In a description, `Pending` is the phase, which lasts until every container has started.
  const isListed = !detailed && containers.length === 0;
  if (status === 'Pending' && isListed && !node)
    return `In a listing, that nearly always means that it has no node yet, so its image and its app have no part in this. ${listingClue({ subject, around }) ?? 'Most often no node has room for its requests, its volume claim is not bound, or a taint or selector rules the nodes out.'}`;
  if (
    status === 'Pending' &&
    (subject.hasNoNode ||
      subject.facts.some(({ text }) => text.startsWith('condition PodScheduled is False')))
  )
    return "It has no node yet, so its image and its app have no part in this. The scheduler's `FailedScheduling` event says what rules each node out.";
  if (status === 'Pending' && isListed)
    return `It has been given the node ${code(node)}, whose kubelet has not reported on it. Most often that kubelet is down or cannot reach the API server.`;
  if (status === 'Terminating')
    return 'It has been deleted, and is still within its grace period as far as this shows. It is stuck only if it outlasts that.';
  if (status === 'NotReady')
    return 'One of its containers has finished while another still runs. In a Job, that is most often a sidecar that never stops: make it a native one, among the `initContainers` with `restartPolicy: Always`.';
  if (status === 'ContainerCreating')
    return sentences(
      'It has a node, and its app has not started. The kubelet is mounting its volumes, setting up its network or pulling its image.',
      listingClue({ subject, around }) ?? (age > SLOW_START && whySlow(around)),
    );
  if (status === 'PodInitializing')
    return 'It has a node, its volumes and its network. Usually it is pulling the image of its next container.';
  if (status === 'ContainerStatusUnknown')
    return 'The kubelet lost track of its container, most often when the pod was evicted or its node restarted. This pod will not run again.';
  return undefined;
}
