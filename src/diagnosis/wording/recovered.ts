import { isErrorLevel, isPod, type Fact, type Subject } from '../../evidence/model.js';
import { inWords } from '../../kube/durations.js';
import type { Confidence } from '../../rules/constants.js';
import { describe, logs } from '../../rules/format/commands.js';
import { code, counted, SEND_OUTPUT, sentences, uncapitalised } from '../../rules/format/text.js';
import { restartCount, STEADY_RESTARTS } from '../../rules/restarts.js';
import type { Wording } from '../../rules/rule.js';
import { whatWouldConfirm } from '../confidence.js';
import type { Diagnosis } from '../model.js';
import type { Finding } from '../rank.js';

/** The words for a failure that is over. A log that only suggests so does not promise it. */
export function wordRecovery(
  finding: Finding,
  proof: Fact | 'state',
  subject: Subject,
  wording: Wording,
  confidence: Confidence,
): Pick<Diagnosis, 'title' | 'summary' | 'notes'> & Partial<Diagnosis> {
  const isLogged = finding.fact.kind === 'log' && !wording.needsMore;
  const summary = `${isLogged ? wording.summary : `Earlier: ${earlier(finding, wording)}.`} ${recovery(proof, subject)}`;
  const restarts = restartCount(subject, finding.container);
  const isUndated = (finding.container?.restartedAgo ?? subject.restartedAgo) === undefined;
  if (proof === 'state' && restarts >= STEADY_RESTARTS && isUndated && !subject.eventsListed)
    return {
      title: 'Ready now, but it keeps restarting',
      summary: `${summary} After ${restarts} restarts, expect another: nothing here shows that the reason is gone.`,
      advice: SEND_OUTPUT,
      commands: [logs({ subject, container: finding.container, fact: finding.fact }, true)],
      confidence: 'low',
      needsMore: true,
      notes: [],
    };
  // An event clears one step of a pod's start. Only its state shows the steps after that.
  if (subject.ready === undefined && isPod(subject) && proof !== 'state' && proof.kind === 'event')
    return {
      title: 'That failure is over, and this does not show whether the pod is Ready',
      summary: sentences(summary, 'If the pod still fails, it is for another reason.', wording.mayRecur),
      advice: SEND_OUTPUT,
      commands: [describe({ subject })],
      needsMore: true,
      notes: [],
    };
  const isOnlyAStart = proof !== 'state' && proof.log?.tone === 'ready' && finding.fact.level !== 'fatal';
  return confidence === 'low' && !subject.ready
    ? {
        title: 'Possibly recovered',
        summary: sentences(
          summary,
          isOnlyAStart && 'An app can start without that, and no line shows that it has worked since.',
        ),
        notes: [whatWouldConfirm(subject)],
      }
    : {
        title: 'Recovered: nothing to fix',
        summary: `${summary} No restart is needed.${wording.mayRecur && !subject.replacedBy ? ` ${wording.mayRecur}` : ''}`,
        notes: [],
      };
}

function earlier({ rule, container, fact }: Finding, { title = rule.title, needsMore }: Wording): string {
  const { exitCode, ranFor } = container?.lastState ?? {};
  const after = ranFor && fact.kind === 'last-state' ? ` after ${inWords(ranFor)}` : '';
  if (needsMore && exitCode !== undefined)
    return `${container?.name ? `container ${code(container.name)}` : 'the container'} exited with code ${exitCode}${after}`;
  return uncapitalised(title).replace(/, and this output.*/, '') + after;
}

function recovery(proof: Fact | 'state', subject: Subject): string {
  if (proof === 'state') {
    if (subject.status === 'Succeeded') return 'The pod has since finished its work.';
    if (subject.ready && subject.restartedAgo)
      return `The pod is Ready, and has not restarted for ${inWords(subject.restartedAgo)}, after ${counted(subject.restarts ?? 0, 'restart')}.`;
    return subject.ready ? 'The pod is Ready now.' : 'The pod has since got past that.';
  }
  if (proof.kind === 'state') return 'After your change, its pods are Ready.';
  if (proof.kind === 'event') return `A later ${code(proof.reason)} event shows that the pod got past it.`;
  const clean = !subject.facts.some((fact) => fact.order > proof.order && isErrorLevel(fact));
  const what = /acquired lease|became leader/.test(proof.text)
    ? 'became leader'
    : proof.log?.tone === 'ready'
      ? 'finished starting'
      : 'got through';
  return `The pod ${what}${proof.last ? ` at ${proof.last}` : ' later'} and ${clean ? 'logged no error after that' : 'did not log that error again'}.`;
}
