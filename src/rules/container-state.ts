import type { Container, ContainerState, Fact, Subject } from '../evidence/model.js';

/** From this many restarts on, a running container may only be between two crashes. */
export const MANY_RESTARTS = 3;

/** The kubelet's event for a kill after a failed probe, in its present and its older wording. */
export const PROBE_KILL = /will be (?:restarted|killed and re-?created)/;

/** The container that a fact is about: the one it names, or else the only one that it can be. */
export function containerOf(fact: Fact, { containers, containerCount = 0 }: Subject): Container | undefined {
  if (fact.container) return containers.find(({ name }) => name === fact.container);
  const unwell = containers.filter(
    ({ ready, state }) =>
      ready === false &&
      state?.reason !== 'PodInitializing' &&
      !(state?.phase === 'terminated' && state.exitCode === 0),
  );
  const shown = containers.filter(({ init }) => !init);
  // A description that is cut short may lack the container that a row's restarts are of.
  const main = shown.length < containerCount ? [] : shown;
  const pulled = containers.filter(({ image }) => image && fact.text.includes(`"${image}"`));
  return [pulled, unwell, unwell.filter(({ restarts }) => restarts), main].find(
    ({ length }) => length === 1,
  )?.[0];
}

export function lastExit(container: Container | undefined): ContainerState | undefined {
  return [container?.state, container?.lastState].find((state) => state?.phase === 'terminated');
}

/** Whether the container keeps exiting, so that it is not there to answer a probe. */
export function isCrashing(fact: Fact, subject: Subject): boolean {
  const container = containerOf(fact, subject);
  if (container?.state) {
    const { phase, reason, exitCode } = container.state;
    return (
      reason === 'CrashLoopBackOff' ||
      (phase === 'terminated' && exitCode !== 0) ||
      (container.ready === false && (container.restarts ?? 0) > 1)
    );
  }
  return subject.ready !== true && says(subject, CRASH_SIGNS);
}

const CRASH_SIGNS = /Back-off restarting|CrashLoopBackOff|listed as (?:Init:)?Error/;
const answers = new WeakMap<Subject, Map<string, boolean>>();

/** Whether any fact matches. Rules ask once for each fact, so the answer is kept to stay linear. */
export function says(subject: Subject, pattern: RegExp): boolean {
  const known = answers.get(subject) ?? new Map<string, boolean>();
  const answer =
    known.get(pattern.source) ??
    subject.facts.some(({ kind, text }) => kind !== 'chat' && pattern.test(text));
  answers.set(subject, known.set(pattern.source, answer));
  return answer;
}

export function hasFinished({ kind, ready, status }: Subject): boolean {
  return status === 'Completed' || status === 'Succeeded' || (kind === 'Job' && ready === true);
}
