import { messageOf } from '../../evidence/logs/message.js';
import { isToolsError, saysRetrying } from '../../evidence/logs/tone.js';
import { isErrorLevel, isPod, type Evidence, type Fact, type Subject } from '../../evidence/model.js';
import type { Quote } from '../../evidence/source.js';
import { inWords } from '../../kube/durations.js';
import { isRunByHand } from '../../rules/client/who-ran-it.js';
import { hasFinished } from '../../rules/container-state.js';
import { describe, kubectl, logs, podName, sh } from '../../rules/format/commands.js';
import { code, SEND_OUTPUT, sentences, times } from '../../rules/format/text.js';
import { oddityIn } from '../../rules/listing/oddities.js';
import { isRow } from '../../rules/listing/rows.js';
import { OUTLIVED } from '../logs/role.js';
import type { RankedFindings } from '../rank.js';
import { readCutDescription } from '../wording/no-finding/cut-description.js';
import { nextLook } from '../wording/no-finding/words.js';

/** What shows no failure, and still speaks against a green reply. */
export interface Doubt {
  title: string;
  summary: string;
  advice: string;
  commands: string[];
  cited: (Fact | Quote | undefined)[];
  subject?: Subject;
}

/** An event that was seen within this many seconds may still be going on. */
const RECENT = 300;
/** A probe that misses this often, over this many seconds, does not do so only at start-up. */
const FLAPPING = { misses: 10, seconds: 600 };

/** A doubt about one pod that is Ready or has finished. */
export function doubtAbout(verdict: RankedFindings): Doubt | undefined {
  return verdict.subject.ready && isPod(verdict.subject)
    ? (flappingProbe(verdict) ??
        errorBeforeCleanExit(verdict) ??
        repeatedToTheEnd(verdict) ??
        justRestarted(verdict) ??
        failedCommand(verdict))
    : undefined;
}

/** A doubt about anything in the evidence, for a question that names nothing. */
export function doubtAmong(verdicts: RankedFindings[], evidence: Evidence): Doubt | undefined {
  const oddity = oddityIn(evidence.subjects);
  if (oddity)
    return { ...oddity, cited: oddity.pods.map(({ readyQuote }) => readyQuote), subject: oddity.pods[0] };
  for (const verdict of verdicts) {
    const doubt = doubtAbout(verdict) ?? unjudgedWarning(verdict);
    if (doubt) return doubt;
  }
  return troubledRow(evidence) ?? podOfUnknownState(evidence);
}

function flappingProbe({ subject }: RankedFindings): Doubt | undefined {
  const miss = subject.facts.find(
    ({ reason, count, age = Infinity, over = 0 }) =>
      reason === 'Unhealthy' && count >= FLAPPING.misses && age <= RECENT && over >= FLAPPING.seconds,
  );
  if (!miss) return undefined;
  const isSlow = /deadline exceeded|[Tt]imeout|timed out/.test(miss.text);
  return {
    title: 'The pod is Ready now, but a probe keeps missing',
    summary: `A probe has missed ${miss.count} times in ${inWords(miss.over ?? 0)}, last ${inWords(miss.age ?? 0)} ago. Several misses in a row take the pod out of its Service, or restart it.`,
    advice: isSlow
      ? "It times out, so look for CPU throttling or pauses in the app, or raise the probe's `timeoutSeconds`. Send me the log from around a miss."
      : 'Send me the log from around a miss.',
    commands: [kubectl({ subject }, sh`logs ${podName({ subject })} --all-containers --since=10m`)],
    cited: [miss, subject.readyQuote],
    subject,
  };
}

/** A shell script exits with the code of its last command, whatever failed before. */
function errorBeforeCleanExit({ subject, outlived }: RankedFindings): Doubt | undefined {
  const { fact } =
    outlived.findLast(
      ({ error, fact: { level, log } }) =>
        error && level !== 'info' && level !== 'warning' && (log?.calmLinesAfter ?? 0) < OUTLIVED.warning,
    ) ?? {};
  if (!fact || !hasFinished(subject)) return undefined;
  // A program that tries again exits with an error when it gives up.
  if (subject.facts.some(({ order, text }) => order >= fact.order && saysRetrying(text))) return undefined;
  return {
    title: 'The pod exited cleanly, but its log has an error near the end',
    summary: `It logs ${code(messageOf(fact.text))}, and I see nothing that shows a second try to have worked. A script's exit code is only that of its last command.`,
    advice: 'Check what it produced. `set -eo pipefail` makes a script fail when a step does.',
    commands: [logs({ subject, fact })],
    cited: [fact, subject.readyQuote],
    subject,
  };
}

function repeatedToTheEnd({ subject, outlived }: RankedFindings): Doubt | undefined {
  const { fact } =
    outlived.findLast(
      ({ error, fact: one }) =>
        // A start that waits for a dependency also fails a few times, and is then over.
        !error && one.count > 1 && isErrorLevel(one) && (one.log?.calmLinesAfter ?? 0) < OUTLIVED.warning,
    ) ?? {};
  if (!fact || fact.log?.previous) return undefined;
  return {
    title: 'The pod is Ready, but its log ends soon after a repeated error',
    summary: `It logs ${code(messageOf(fact.text))}${times(fact)}, and too little follows to show that this has stopped.`,
    advice: SEND_OUTPUT,
    commands: [logs({ subject, fact })],
    cited: [fact, subject.readyQuote],
    subject,
  };
}

/** A Ready pod's and a node's own warnings are often harmless. Other objects warn only when something failed. */
function unjudgedWarning({ subject, findings }: RankedFindings): Doubt | undefined {
  const { kind = '', name } = subject;
  if (!name || isPod(subject) || kind === 'Node' || findings.length > 0) return undefined;
  const event = subject.facts.findLast((fact) => fact.kind === 'event');
  const isFresh = event?.level === 'warning' && (event.age ?? Infinity) <= RECENT;
  if (!isFresh && subject.status !== 'Lost') return undefined;
  return {
    title: `I see no pod fail, but this ${kind} reports trouble`,
    summary: `${code(name)} ${isFresh ? `warns of ${code(event.reason)}` : 'is `Lost`: the volume that it was bound to is gone'}. I can't tell from here what that breaks.`,
    advice: SEND_OUTPUT,
    commands: [describe({ subject })],
    cited: [isFresh ? event : subject.facts.at(-1)],
    subject,
  };
}

/** A crash loop begins so, and a row does not say why the container ended. */
function justRestarted({ subject }: RankedFindings): Doubt | undefined {
  const { restartedAgo = Infinity } = subject;
  if (!isRow(subject) || subject.detailed || hasFinished(subject) || restartedAgo > RECENT) return undefined;
  return {
    title: 'The pod is Ready, but it has just restarted',
    summary: `${code(subject.name)} restarted ${inWords(restartedAgo)} ago, which is too recent to show that it stays up. \`Last State\` in its description says why.`,
    advice: SEND_OUTPUT,
    commands: [describe({ subject })],
    cited: [subject.readyQuote],
    subject,
  };
}

/** Whoever pastes a command's error beside a Ready pod is asking about that error. */
function failedCommand({ subject }: RankedFindings): Doubt | undefined {
  const fact = subject.facts.findLast((one) => isRunByHand(one) && isToolsError(one.text));
  return (
    fact && {
      title: 'The pod is Ready, and a command beside it fails',
      summary: `The command says ${code(fact.text)}. That is not the pod's own log, and I can't tell from here why it fails.`,
      advice: SEND_OUTPUT,
      commands: [logs({ subject, fact })],
      cited: [fact, subject.readyQuote],
      subject,
    }
  );
}

/** People describe the pod that worries them. */
export function podOfUnknownState({ subjects }: Evidence): Doubt | undefined {
  const subject = subjects.find(
    (one) =>
      isPod(one) &&
      one.detailed &&
      one.ready === undefined &&
      (one.containers.length > 0 || (one.name !== undefined && !one.eventsListed)),
  );
  return subject && subjects.some(({ ready }) => ready)
    ? {
        title: 'What is listed is Ready, but the description of a pod is cut off',
        summary: sentences('Nothing shows whether that one is Ready.', readCutDescription(subject)),
        advice: SEND_OUTPUT,
        commands: nextLook(subject),
        cited: [],
        subject,
      }
    : undefined;
}

export function troubledRow({ troubledRows }: Evidence): Doubt | undefined {
  const [row] = troubledRows;
  if (!row) return undefined;
  const words = row.text.split(/\s+/);
  const isDisk = row.heading === 'Use%';
  return {
    title: `I see no pod fail, but ${isDisk ? 'a disk is full, or nearly' : 'a row reports trouble'}`,
    summary: isDisk
      ? `Writes to ${code(words.at(-1))} will fail, and a probe need not notice.`
      : `I don't judge objects of that kind, and the ${code(row.heading)} column of ${code(row.text)} says that it is not well.`,
    advice: isDisk
      ? 'Free some room, or enlarge the volume.'
      : 'Its conditions and events, in `kubectl describe`, should say why.',
    commands: [],
    cited: troubledRows.slice(0, 3),
  };
}
