import { printedLines } from '../../../evidence/logs/printed.js';
import { isPod, type Evidence, type Subject } from '../../../evidence/model.js';
import { kubectl } from '../../../rules/format/commands.js';
import { code, SEND_OUTPUT, sentences } from '../../../rules/format/text.js';
import { OTHER_EVENTS } from '../../../rules/meanings/events.js';
import { meaningIn } from '../../../rules/meanings/meaning.js';
import { statusMeaning } from '../../../rules/meanings/pod-status.js';
import { quotesOf } from '../quotes.js';
import { controllersReport } from './controllers-report.js';
import { readCutDescription } from './cut-description.js';
import { readNormalEvents } from './normal-events.js';
import { readOtherOutput } from './other-output.js';
import { readQuietLog } from './quiet-log.js';
import { last, nextLook, otherLogs, unreadContainers, type Words } from './words.js';

const MAKES_PODS = /^(?:Deployment|StatefulSet|DaemonSet)$/;

export function cannotTell(subject: Subject, { subjects: around, applied }: Evidence): Words {
  const { status, facts } = subject;
  const event = last('event', subject);
  const report = status || event ? undefined : controllersReport(subject);
  if (report) return { cause: 'unknown', ...report };
  const other = status ? undefined : readOtherOutput(subject);
  if (other) return other;
  if (applied && !status && !event && !subject.detailed && !subject.name)
    return afterApply({ ...subject, ...applied });
  const warning = facts.findLast(({ kind, level }) => kind === 'event' && level === 'warning');
  const pulling =
    event?.reason === 'Pulling' ? ' Its last event is an image pull, which may only be slow.' : '';
  const repeated = facts.find(
    ({ reason, count }) => /^(?:Pulled|Created|Started)$/.test(reason ?? '') && count > 2,
  );
  const started = facts.some(({ reason, count }) => reason === 'Started' && count > 1);
  const retried = repeated
    ? ` The kubelet has set a container up ${repeated.count} times, so it keeps restarting${started ? '' : ' or failing to start'}.`
    : '';
  const shown = warning ?? event;
  const known = shown && meaningIn(OTHER_EVENTS, { subject, fact: shown });
  const warned = known ? ` ${known.means}` : warning ? " It has a warning that I don't know." : '';
  const lines = printedLines(subject);
  const quiet = readQuietLog(subject);
  const hasMovedOn = status === 'ContainerCreating' && facts.some(({ reason }) => reason === 'Started');
  const meaning = retried || pulling || hasMovedOn ? undefined : statusMeaning(subject, around);
  const cut = readCutDescription(subject);
  const readings = sentences(
    warned + retried + pulling,
    cut,
    unreadContainers(subject),
    quiet?.means,
    meaning ?? (isPod(subject) && !known && !retried && readNormalEvents(subject)),
  ).trim();
  const state = stateOf(subject);
  return {
    cause: 'unknown',
    title: "I can't tell from this",
    summary: state
      ? sentences(state, readings)
      : readings
        ? `${readings} Nothing here shows whether the pod is Ready.`
        : 'Nothing here shows what state the pod is in, or why.',
    evidence: quotesOf([
      shown ?? subject.readyQuote ?? quiet?.line ?? lines.findLast(({ log }) => log?.tone !== 'plain'),
    ]),
    advice: known && !status ? known.advice : SEND_OUTPUT,
    commands: [...nextLook(subject), ...otherLogs(subject, quiet?.wantsLastRun)],
    needsMore: true,
  };
}

function afterApply(subject: Subject): Words {
  return {
    cause: 'unknown',
    title: 'kubectl has applied the manifests, which says nothing of their pods',
    summary:
      '`created` and `configured` mean that the API server has stored an object. Pods are made, scheduled and started after that, so a quota, an image or a crash would show only in their state and events.',
    evidence: [],
    advice: SEND_OUTPUT,
    commands: [kubectl({ subject }, 'get pods,events')],
    needsMore: true,
  };
}

function stateOf(subject: Subject): string | undefined {
  const { kind = 'Pod', status, ready } = subject;
  const unready = status === 'Running' && ready === false && isPod(subject) ? ' but not Ready' : '';
  if (kind === 'Job' && ready === false)
    return `The Job ${status ? `is ${code(status)}, and ` : ''}has not completed. Its pods show how far it has got.`;
  if (status)
    return `The ${isPod(subject) ? 'pod' : 'object'} is ${code(status)}${unready}, and nothing here ${status === 'Running' && !unready ? 'shows whether it is Ready' : 'says why'}.`;
  if (isPod(subject)) return ready === false ? 'The pod is not Ready, and nothing here says why.' : undefined;
  if (ready === undefined && MAKES_PODS.test(kind))
    return `This shows what the ${kind} asks for, and not how many of its pods are Ready. The reason for a pod's failure is with that pod, so they are the place to look.`;
  return ready === false && kind !== 'Node'
    ? `The ${kind} lacks Ready pods, and nothing here says why. The reason is with its pods or, if it has none, in a \`FailedCreate\` event.`
    : `I see no failure that I know in this ${kind}, and no pod to judge it by.`;
}
