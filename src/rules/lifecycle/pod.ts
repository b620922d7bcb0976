import type { Fact, Subject } from '../../evidence/model.js';
import type { Rule, RuleContext } from '../rule.js';
import { code, codes, innermost, sentences, theNode } from '../format/text.js';
import { meaningIn } from '../meanings/meaning.js';
import { CNI_ERRORS } from '../meanings/sandbox.js';
import { describeNode, kubectl, logs, podName, sh } from '../format/commands.js';
import { countWorkloads, onNode } from '../format/subject.js';
import { byMessage } from '../by-message.js';
import { DEADLINE_PASSED, KILL_FAILED, TERMINATING } from '../signatures/kubernetes/node-and-pod.js';

/** In seconds. */
const USUAL_GRACE_PERIOD = 30;
const LONG_GRACE_PERIOD = 120;
/** `describe` counts from the end of the grace period, and has no words for a time that is still to come. */
const NOT_YET_DUE = '(lasts <invalid>)';

/** A pod younger than its grace period cannot have outstayed it, and a watch may show it replaced since. */
function mayBeStuck({ status = 'Terminating', age = Infinity }: Subject): boolean {
  return status === 'Terminating' && age > USUAL_GRACE_PERIOD;
}

function isWithinGrace({ text }: Fact, { gracePeriod = 0 }: Subject): boolean {
  return text.includes(NOT_YET_DUE) && gracePeriod <= LONG_GRACE_PERIOD;
}

function onOneNode({ subject, around }: RuleContext): string | undefined {
  const stuck = [subject, ...around].filter(({ status }) => status === 'Terminating');
  return subject.node && countWorkloads(stuck) > 1 && stuck.every(({ node }) => node === subject.node)
    ? `All ${stuck.length} such pods are on ${code(subject.node)}, so most likely that node is being drained or is down. A pod goes only once its kubelet confirms that it has stopped.`
    : undefined;
}

/** A pod that a deadline or a deletion ends. */
export const POD_RULES: Rule[] = [
  {
    id: 'pod.deadline',
    title: 'The pod ran past its deadline',
    stage: 'end',
    match: byMessage('anyone', DEADLINE_PASSED),
    explain: (found) => ({
      summary: 'It was still running when `activeDeadlineSeconds` ran out, and was stopped.',
      advice: 'Raise the deadline, or find in the log why the work took so long.',
      commands: [kubectl(found, sh`logs ${podName(found)}`)],
    }),
  },
  {
    id: 'pod.stuck-terminating',
    title: 'The pod is stuck terminating',
    stage: 'end',
    match: [
      ...byMessage(
        'anyone',
        KILL_FAILED,
        'cause',
        // A container that is gone already needs no stopping.
        ({ text }, { status, ready }) =>
          status === 'Terminating' || (status === undefined && !ready && !/No such container/.test(text)),
      ),
      ...byMessage(
        'cluster',
        TERMINATING,
        'effect',
        (fact, subject) => subject.detailed && !isWithinGrace(fact, subject),
      ),
      ...byMessage(
        'cluster',
        TERMINATING,
        'symptom',
        (fact, subject) => mayBeStuck(subject) && !isWithinGrace(fact, subject),
      ),
    ],
    fetch: ['node'],
    explain(found) {
      const { finalizers = [], gracePeriod = 0 } = found.subject;
      if (found.pick(/(Kill)/)) {
        const meaning = found.pick(/(destroy network|teardown pod)/i)
          ? meaningIn(CNI_ERRORS, found)
          : undefined;
        return {
          summary: sentences(
            `The kubelet cannot stop the pod: ${code(innermost(found.fact.text))}.`,
            meaning?.means ??
              (found.pick(/(deadline exceeded)/) &&
                'Even `SIGKILL` does not end a process that waits on a dead disk or file server, which is a common reason. A hung runtime is another.'),
          ),
          advice: `${meaning?.advice ?? `Fix the runtime or network plugin on ${theNode(found)}.`} A forced delete removes only the record, and may leave the process running.`,
          commands: [describeNode(found)],
          shared: onNode(found),
        };
      }
      if (finalizers.length > 0) {
        return {
          summary: `The pod was deleted, but the finalizer ${codes(finalizers)} holds it.`,
          advice:
            'Fix the controller that owns the finalizer. Remove it by hand only if that controller is gone for good, since its clean-up is then skipped.',
          commands: [
            kubectl(
              found,
              sh`patch pod ${podName(found)} --type=merge -p '{"metadata":{"finalizers":null}}'`,
            ),
          ],
        };
      }
      if (gracePeriod > LONG_GRACE_PERIOD) {
        return {
          ...(found.fact.text.includes(NOT_YET_DUE) && {
            title: 'The pod is terminating, and has a long grace period',
            confidence: 'low',
            toConfirm: 'It is still within that period, so it may only be finishing its work.',
          }),
          summary: `The pod was deleted but has not stopped, and its grace period lets it take ${gracePeriod} seconds.`,
          advice:
            'Check what its `preStop` hook waits for, and that it exits on `SIGTERM`. A second delete does not cut a running hook short. A forced one removes only the record, and may leave the process running.',
          commands: [logs(found)],
        };
      }
      return {
        title: 'The pod is terminating, and may be stuck',
        confidence: 'low',
        summary: `The pod was deleted but is still there. ${onOneNode(found) ?? 'Past its grace period, a finalizer or a node that is out of reach does that, and this output shows neither.'}`,
        advice: 'If it stays, send me the output of this command.',
        commands: [kubectl(found, sh`get pod ${podName(found)} -o yaml`)],
        needsMore: true,
      };
    },
  },
];
