import { inWords } from '../../../kube/durations.js';
import { QUIET } from '../../pod-state/progress.js';
import type { Subject } from '../../../evidence/model.js';
import { last } from './words.js';

/** How far a pod has got, by the latest of its steps that an event reports. */
const STEPS: [reason: RegExp, means: string][] = [
  [
    /^Started$/,
    'Scheduling has worked, and a container has started. A failed pull, a failed probe or a crash loop would show as a warning. If something is wrong, the log is the place to look.',
  ],
  [
    /^(?:Created|Pulled)$/,
    'Scheduling, the mounts, the network and the image pull have worked. No event here says that the container started, so a failure would be with its command, or a Secret or ConfigMap that it needs.',
  ],
  [/^Pulling$/, 'Scheduling, the mounts and the network have worked, as the pull comes after them.'],
  [
    /^(?:Scheduled|SuccessfulAttachVolume|SuccessfulMountVolume|AddedInterface)$/,
    'It has a node, so this is not about room, taints or an unbound claim. `Pulling` or `Pulled` would come next. If neither does, a volume or the network plugin holds it up, which the kubelet may take 2 minutes to report.',
  ],
];

/** What a list of events rules out by having no warning. */
export function readNormalEvents(subject: Subject): string | undefined {
  const events = subject.facts.filter(({ kind }) => kind === 'event');
  const warnings = events.filter(({ level }) => level !== 'info');
  if (warnings.length > 0 && warnings.every(({ reason, age = 0 }) => reason === 'Unhealthy' && age >= QUIET))
    return `A probe last missed ${inWords(Math.min(...warnings.map(({ age = 0 }) => age)))} ago. The kubelet goes on reporting one that fails, so that was most likely a slow start.`;
  if (events.length === 0 || warnings.length > 0) return undefined;
  const restarts = events.find(({ reason, count }) => reason === 'Started' && count > 1);
  if (restarts)
    return `A container has been started ${restarts.count} times, so it has restarted. No warning says why: \`Last State\` in its description does.`;
  if (last('event', subject)?.reason === 'Killing')
    return 'It ends with the kubelet stopping a container, and no warning comes first. So that is most likely a rollout, a delete or a changed spec, and not a crash.';
  return (
    STEPS.find(([step]) => events.some(({ reason = '' }) => step.test(reason)))?.[1] ??
    "None of these events is a warning. They tell what a controller has done, and a pod's own failures are events of that pod."
  );
}
