import { isPod, type Subject } from '../../../evidence/model.js';
import { inWords } from '../../../kube/durations.js';
import { hasFinished } from '../../../rules/container-state.js';
import { code } from '../../../rules/format/text.js';

/** A probe's kill or a slow leak takes a pod that is younger than this many seconds by surprise. */
const YOUNG = 300;

/** What a Ready pod's restarts and age show, and leave open. `name` is for a pod among others. */
export function historyOf(subject: Subject, name?: string): string | undefined {
  const { restarts = 0, restartedAgo, age = Infinity } = subject;
  if (!isPod(subject) || hasFinished(subject)) return undefined;
  const pod = code(name, 'It');
  if (restarts > 0 && restartedAgo !== undefined)
    return `${pod} has stayed up for ${inWords(restartedAgo)} since its last restart, whose reason \`kubectl describe pod\` shows under \`Last State\`.`;
  return restarts === 0 && age < YOUNG
    ? `${pod} is only ${inWords(age)} old, so a failure that takes longer would not show yet.`
    : undefined;
}
