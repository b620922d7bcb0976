import type { Container, ContainerState, Fact, Subject } from '../evidence/model.js';

/** The container that a fact is about: the one it names, or else the only one that it can be. */
export function containerOf(fact: Fact, { containers }: Subject): Container | undefined {
  if (fact.container) return containers.find(({ name }) => name === fact.container);
  const unwell = containers.filter(
    ({ ready, state }) =>
      ready === false &&
      state?.reason !== 'PodInitializing' &&
      !(state?.phase === 'terminated' && state.exitCode === 0),
  );
  const main = containers.filter(({ init }) => !init);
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
  return subject.ready !== true && crashSigns(subject);
}

const signs = new WeakMap<Subject, boolean>();

function crashSigns(subject: Subject): boolean {
  const known =
    signs.get(subject) ??
    subject.facts.some(({ text }) =>
      /Back-off restarting|CrashLoopBackOff|listed as (?:Init:)?Error/.test(text),
    );
  signs.set(subject, known);
  return known;
}
