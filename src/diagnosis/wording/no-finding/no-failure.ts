import { isField } from '../../../evidence/logs/printed.js';
import { isPod, type Fact, type Subject } from '../../../evidence/model.js';
import { hasFinished, says } from '../../../rules/container-state.js';
import { describe, kubectl, podName, sh } from '../../../rules/format/commands.js';
import { counted, SEND_OUTPUT, sentences } from '../../../rules/format/text.js';
import { OUTLIVED } from '../../logs/role.js';
import { quotesOf } from '../quotes.js';
import { controllersReport } from './controllers-report.js';
import { readCutDescription } from './cut-description.js';
import { historyOf } from './pod-history.js';
import { isFailedTry, logSummary, routineWarning } from './log-summary.js';
import { readNormalEvents } from './normal-events.js';
import { readOtherOutput } from './other-output.js';
import { readQuietLog } from './quiet-log.js';
import { last, nextLook, otherLogs, unreadContainers, type Words } from './words.js';

const SYMPTOM =
  /\b(?:50[0234]s?|5xx|errors|failing|time ?outs?|timing out|slow|is down|broken|hangs|unreachable|not (?:working|responding))\b/i;
/** Only a person would write these. */
const COMPLAINT =
  /\b(?:customers?|users|clients|complain\w*|since (?:the|we|this|yesterday|last)|stopped|can(?:no|['’])t|(?:does|do|is|wo)n['’]t|missing|stale|logged out)\b/i;

function whatReadyMeans(kind: string): string {
  if (kind === 'Job' || kind === 'Node') return '';
  return /^(?:Deployment|Rollout|\w+Set|ReplicationController)$/.test(kind)
    ? ' That counts the pods that pass their probes at this moment, so it does not show restarts, or errors in their logs.'
    : " That is its controller's own word, and I have seen none of what it manages.";
}

function reportsASymptom({ kind, text }: Fact): boolean {
  return (
    (kind === 'chat' || (kind === 'log' && !isField(text))) && (SYMPTOM.test(text) || COMPLAINT.test(text))
  );
}

/** Green needs an object that is seen to be well. A log or events with no failure show only that. */
export function noFailure(subject: Subject): Words {
  const { summary: log, notable } = logSummary(subject) ?? {};
  const evidence = quotesOf([subject.readyQuote ?? last('event', subject) ?? last('log', subject), notable]);
  if (subject.ready && isPod(subject) && !log && subject.facts.some(reportsASymptom))
    return {
      cause: 'none',
      title: 'The pod is Ready, which does not rule out what you describe',
      summary: `${healthOf(subject)} I have not seen its log, or whether its Service sends requests to it.`,
      evidence,
      advice: SEND_OUTPUT,
      commands: [
        kubectl({ subject }, sh`logs ${podName({ subject })} --all-containers`),
        kubectl({ subject }, 'get services,endpointslices'),
      ],
      confidence: 'low',
      needsMore: true,
    };
  if (subject.ready && notable && isFailedTry(notable))
    return {
      cause: 'none',
      title: 'The pod is Ready, and its log ends on a failed try',
      summary: `${healthOf(subject)} ${log ?? ''} I can't tell whether it needs that.`,
      evidence,
      confidence: 'low',
    };
  if (subject.ready && showsOnlyContainers(subject))
    return {
      cause: 'none',
      title: 'No container that is shown fails',
      summary: sentences(
        healthOf(subject),
        log ?? 'I have not seen its log.',
        "The pod's own conditions are not here, and it may have more containers.",
      ),
      evidence,
      advice: SEND_OUTPUT,
      commands: [kubectl({ subject }, sh`get pod ${podName({ subject })}`)],
      confidence: 'low',
      needsMore: true,
    };
  const { upToDate, desired, stale } = subject.details;
  const { kind = 'Pod' } = subject;
  if (subject.ready && (desired === '0' || (stale && kind !== 'Job')))
    return {
      cause: 'none',
      title: stale ? `The ${kind} says Ready, which may be out of date` : `The ${kind} has no pods`,
      summary: stale
        ? `Its status may be about an older spec, as ${stale}.`
        : 'It asks for none, so nothing fails, and nothing answers either. Someone or an autoscaler has scaled it to zero.',
      evidence,
      advice: SEND_OUTPUT,
      commands: [describe({ subject })],
      confidence: 'low',
      needsMore: true,
    };
  if (subject.ready && upToDate)
    return {
      cause: 'none',
      title: 'The pods are Ready, but the rollout has not finished',
      summary: `Only ${upToDate} pods are of the newest revision, and the Ready ones may all be old. If it stays so, a new pod is failing or the rollout is paused.`,
      evidence,
      advice: SEND_OUTPUT,
      commands: [kubectl({ subject }, 'get pods,events')],
      confidence: 'low',
      needsMore: true,
    };
  if (subject.ready) {
    const unseen = log ? '' : ' I have not seen its log, or whether it answers correctly.';
    return {
      cause: 'none',
      title: isPod(subject) ? 'The pod looks healthy' : `The ${subject.kind ?? ''} looks healthy`,
      summary:
        [
          healthOf(subject),
          subject.eventsListed && 'Its events show no failure that lasts.',
          log,
          unreadContainers(subject),
          historyOf(subject),
        ]
          .filter(Boolean)
          .join(' ') + (isPod(subject) ? unseen : whatReadyMeans(kind)),
      evidence,
    };
  }
  const report = controllersReport(subject);
  if (report) return { cause: 'none', ...report };
  const other = readOtherOutput(subject);
  if (other) return other;
  const isRecent = notable?.log?.tone === 'trouble' && notable.log.calmLinesAfter < OUTLIVED.error;
  const isLog = log !== undefined && !last('event', subject);
  const quiet = isRecent ? undefined : readQuietLog(subject);
  const reading = quiet?.means ?? readNormalEvents(subject) ?? readCutDescription(subject);
  return {
    cause: 'none',
    title: `This ${isLog ? 'log ' : ''}shows no failure${isRecent ? ' that I can be sure of' : ''}`,
    summary: sentences(
      log ?? (!reading && 'These lines show normal work, and no failure that lasts.'),
      routineWarning(subject),
      unreadContainers(subject),
      reading,
      reading
        ? 'Nothing here shows whether the pod is Ready.'
        : 'That does not show whether the pod is Ready, or was killed from outside, which leaves no line in a log.',
    ),
    evidence: quiet ? quotesOf([quiet.line, notable]) : evidence,
    advice: SEND_OUTPUT,
    commands: [...nextLook(subject), ...otherLogs(subject, quiet?.wantsLastRun)],
    needsMore: true,
  };
}

/** A description that ends among its containers. */
function showsOnlyContainers(subject: Subject): boolean {
  const { containers, eventsListed } = subject;
  return (
    containers.length > 0 &&
    !eventsListed &&
    !hasFinished(subject) &&
    !says(subject, /^condition |^listed as /)
  );
}

function healthOf(subject: Subject): string {
  const { containers } = subject;
  if (subject.kind === 'Job') return 'The Job has all its completions.';
  const isPiece = containers.length === 1 && showsOnlyContainers(subject);
  const thing = isPiece ? 'The container shown' : `The ${isPod(subject) ? 'pod' : (subject.kind ?? '')}`;
  if (hasFinished(subject)) return `${thing} finished its work and exited cleanly.`;
  const restarts = subject.restarts ?? containers.reduce((sum, { restarts = 0 }) => sum + restarts, 0);
  return `${thing} is Ready${restarts > 0 ? `, after ${counted(restarts, 'earlier restart')}` : ''}.`;
}
