import type { Container, Fact, Subject } from '../../evidence/model.js';
import { isRow } from '../../rules/listing/rows.js';
import { STAGES, type Stage } from '../../rules/rule.js';
import type { Match } from '../match.js';

/** The stage that an event shows the pod to have got past. */
const PASSED: [RegExp, Stage][] = [
  [/^Started:/, 'start'],
  [/^(?:Pulled|Created):/, 'pull'],
  [/^Pulling:/, 'sandbox'],
  [/^(?:Scheduled|ProvisioningSucceeded):/, 'schedule'],
  [/^SuccessfulCreate:/, 'admit'],
];
const IMAGE = /image "[^"]+"/;
const BACK_AGAIN = /^(?:SuccessfulAttachVolume|NodeReady):|Cancelling deletion/;
/** A workload that is Ready this many seconds after its last refusal has got its pods. */
const REFUSAL_OVER = 600;
/** While a probe, a pull or a container keeps failing, the kubelet repeats its event at least every 5 minutes. */
export const QUIET = 900;
const LONGEST_BACK_OFF = 300;
const SLOW_START = 180;

/** Returns the search for what shows a pod to have got past the stage at which it failed. */
export function progressFinder(
  subject: Subject,
  matches: Match[],
  calm: Fact[],
): (match: Match) => Fact | 'state' | undefined {
  const progress = calm
    .filter(
      ({ kind, text }) =>
        kind === 'event' && (PASSED.some(([pattern]) => pattern.test(text)) || BACK_AGAIN.test(text)),
    )
    .slice(-200);
  // A pull that still failed would still be retried, and its events would be the newest.
  const pullTroubles = matches.filter(({ rule, fact }) => rule.stage === 'pull' && fact.kind === 'event');

  const startedAfterPulls = progress.findLast(
    (event) =>
      event.reason === 'Started' &&
      pullTroubles.length > 0 &&
      !mayBeAnothersStart(pullTroubles, progress) &&
      pullTroubles.every(({ fact }) => isAfter(event, fact)),
  );
  const wasProbed = matches.some(({ component }) => component === 'probe');

  return (match) => {
    const { fact, container } = match;
    const stage = stageOf(match);
    if (match.component === 'probe') return startThatSettled(fact, subject, progress);
    if (stage === 'run' || stage === 'ready') {
      return fact.text.includes('NotReady') || fact.text.includes('Marking for')
        ? progress.find((event) => /NodeReady|Cancelling|^Started/.test(event.text) && isAfter(event, fact))
        : undefined;
    }
    // Lines that were copied without their ages may be in either order, but a probe runs only on a node.
    if (stage === 'schedule' && fact.age === undefined && !subject.status && wasProbed) return 'state';
    const passed = isPast(stage, subject, container, fact);
    if (passed === false) return undefined;
    // A sandbox that broke under a running container has got this far before, so only another start counts.
    const hasRelapsed =
      stage === 'sandbox' && progress.some((event) => event.reason === 'Started' && isAfter(fact, event));
    const since = progress.filter(
      (event) => isAfter(event, fact) && (!hasRelapsed || event.reason === 'Started'),
    );
    return (
      since.find((event) => clears(event, fact, stage)) ??
      (stage === 'pull' ? startedAfterPulls : undefined) ??
      (passed ? 'state' : undefined)
    );
  };
}

/** One container's start says nothing of another's image, until a retry of that pull is overdue. */
function mayBeAnothersStart(pullTroubles: Match[], progress: Fact[]): boolean {
  const repositories = (facts: Fact[]): Set<string> =>
    new Set(facts.flatMap(({ text }) => /image "([^"@]+?)(?::[\w.-]+)?["@]/.exec(text)?.[1] ?? []));
  const failures = pullTroubles.map(({ fact }) => fact);
  const failed = repositories(failures);
  const pulled = repositories(progress.filter(({ reason }) => reason === 'Pulled'));
  const isRetryOverdue = failures.every(({ age = 0 }) => age > LONGEST_BACK_OFF);
  return (
    failed.size > 1 || (!isRetryOverdue && pulled.size > 0 && [...failed].some((one) => !pulled.has(one)))
  );
}

/** The kubelet reports every miss of a probe. Misses that stopped soon after the start were a slow start. */
function startThatSettled({ age = 0, reason }: Fact, { ready }: Subject, progress: Fact[]): Fact | undefined {
  if (ready !== undefined || reason !== 'Unhealthy' || age < QUIET) return undefined;
  return progress.findLast(
    (event) =>
      event.reason === 'Started' && event.count === 1 && Math.abs((event.age ?? 0) - age) <= SLOW_START,
  );
}

/** A cause such as a missing Secret can stop a pod at more than one stage, so its reporter decides. */
export function stageOf({ rule, component, fact }: Match): Stage {
  if (component === 'scheduler') return 'schedule';
  if (component === 'mount') return 'mount';
  return component === 'runtime' && fact.kind === 'last-state' ? 'run' : rule.stage;
}

/** Events without a timestamp are listed first whatever their age, so ages outrank positions. */
export function isAfter(later: Fact, earlier: Fact): boolean {
  const comparable = later.age !== undefined && earlier.age !== undefined && later.age !== earlier.age;
  return comparable ? (later.age ?? 0) < (earlier.age ?? 0) : later.order > earlier.order;
}

/** An event is about another container only when both have a name. */
export function mayBeAbout(event: Fact, container: string | undefined): boolean {
  return !event.container || !container || event.container === container;
}

function clears(event: Fact, failure: Fact, stage: Stage): boolean {
  if (event.text.startsWith('SuccessfulAttachVolume')) return /Attach/.test(failure.text);
  if (stage === 'pull') {
    const image = IMAGE.exec(failure.text)?.[0];
    if (image) return event.text.startsWith('Pulled') && event.text.includes(image);
  }
  if (stage === 'start' && !mayBeAbout(event, failure.container)) return false;
  const passed = PASSED.find(([pattern]) => pattern.test(event.text))?.[1];
  return passed !== undefined && STAGES.indexOf(passed) >= STAGES.indexOf(stage);
}

/** Whether the pod's state lies beyond a stage. Undefined when the evidence does not show. */
function isPast(
  stage: Stage,
  subject: Subject,
  container: Container | undefined,
  fact: Fact,
): boolean | undefined {
  if (stage === 'admit')
    return subject.kind !== 'Pod' && subject.ready && (fact.age ?? 0) > REFUSAL_OVER ? true : undefined;
  if (subject.ready) return true;
  const states = (container && stage !== 'mount' ? [container] : subject.containers).flatMap(({ state }) =>
    state ? [state.reason ?? state.phase] : [],
  );
  const shown =
    states.length > 0
      ? states
      : subject.status && (!subject.detailed || isRow(subject))
        ? [subject.status]
        : [];
  const any = (pattern: RegExp): boolean => shown.some((state) => pattern.test(state));
  if (stage === 'schedule')
    return subject.node !== undefined || any(/^(?!Pending|SchedulingGated)/) || undefined;
  if (shown.length === 0) return undefined;
  switch (stage) {
    case 'pull':
      if (any(/Image|Registry/)) return false;
      return (!any(/Creating|Pending|Init:\d/) && any(/^(?!PodInit)/)) || undefined;
    case 'start':
      if (any(/Error|CannotRun/)) return false;
      return shown.every((state) => /^running$/i.test(state)) || undefined;
    case 'mount':
      return any(/^(?!ContainerCreating|PodInit|Pending|Init:\d|Unknown|Terminat)/) || undefined;
    default:
      // A sandbox can break under a pod that once ran, so a crash does not show that it works.
      return any(/^running$|Image|Config/i) || undefined;
  }
}
