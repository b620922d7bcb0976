import { isCommandError } from '../../evidence/kubectl/asides.js';
import type { Fact, Subject } from '../../evidence/model.js';
import { anyOf } from '../../evidence/patterns.js';
import type { ErrorKind } from '../app/signatures/rows.js';
import { says } from '../container-state.js';

const IN_A_POD = anyOf(
  /system:serviceaccount:/,
  // The addresses at which only pods reach the API server.
  /kubernetes\.default|\b(?:10|100|172)\.\d{1,3}\.\d{1,3}\.1:443\b/,
  // klog prints the process id, and only a container's are this small.
  /^[IWE]\d{4} [\d:.]{15} \d\d? \w+\.go:/,
);

/** Pods run kubectl too. Where the pod's state is shown, the person's own kubectl evidently works. */
export function ranByPerson({ log }: Fact, subject: Subject): boolean {
  if (log?.previous || subject.detailed || subject.status !== undefined) return false;
  return (log?.tool === 'kubectl' && !says(subject, /system:serviceaccount:/)) || !says(subject, IN_A_POD);
}

/** What a person's kubectl or Helm prints is no app's error, whatever its words. */
export function isPersonsError(fact: Fact, subject: Subject): boolean {
  return (isCommandError(fact.text) || fact.log?.tool === 'helm') && ranByPerson(fact, subject);
}

/** A line with no time, below a command other than `kubectl logs`. */
export function isCommandsOutput({ log, first }: Fact): boolean {
  return log?.isOutput === true && first === undefined;
}

/** The output of a program that someone ran by hand, other than kubectl or Helm. */
export function isRunByHand(fact: Fact): boolean {
  return isCommandsOutput(fact) && fact.log?.tool === undefined;
}

/** The words may be those of a tool in someone's terminal. An app stamps its lines, and has no kubeconfig. */
export function mayBeAPersons(fact: Fact, subject: Subject): boolean {
  if (isCommandsOutput(fact) || isLoneCommandLineError(fact, subject)) return true;
  return !subject.logShown && ranByPerson(fact, subject) && says(subject, /\bkube(?:config|login)\b/);
}

/** Any program words an error in its arguments so, and nothing around this one is a pod's. */
function isLoneCommandLineError(fact: Fact, subject: Subject): boolean {
  const isAlone = subject.facts.every((other) => other.log === fact.log || other.kind === 'chat');
  return (
    isAlone &&
    !subject.logShown &&
    !subject.name &&
    /^Error: .{0,200}\b(?:argument|flag|command)s?\b/.test(fact.text)
  );
}

/** A type that the cluster lacks is the same trouble for a person as for an app. */
export function isSameForAnyone(kind: ErrorKind): boolean {
  return kind === 'unserved-type';
}

/** kubectl prints the API server's refusal bare, where an app would log it. */
export function refusedToPerson(fact: Fact, subject: Subject): boolean {
  return /^error/i.test(fact.text) || ranByPerson(fact, subject);
}

/** Below their own command line, Helm opens an error with `Error: ` and kubectl with `error: `. */
export function isToolsOwn(tool: 'kubectl' | 'helm'): (fact: Fact, subject: Subject) => boolean {
  const opening = tool === 'helm' ? 'Error: ' : 'error: ';
  return ({ log, text }, subject) =>
    log?.tool === tool && !log.hasTrace && text.startsWith(opening) && subject.status === undefined;
}
