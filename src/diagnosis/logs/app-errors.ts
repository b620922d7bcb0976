import {
  isRoutineRecord,
  isTracedCommand,
  relaysAFailure,
  saysIgnored,
  saysRetrying,
  saysStartFailed,
  soundsLikeTrouble,
} from '../../evidence/logs/tone.js';
import { isFailedRequest, isHealthCheck, requestIn, statusOfRequest } from '../../evidence/logs/requests.js';
import { isErrorLevel, type Fact, type LogRecord, type Subject } from '../../evidence/model.js';
import { anyCase } from '../../evidence/patterns.js';
import { classify, isVague, type AppError } from '../../rules/app/classify.js';
import { appRule } from '../../rules/app/index.js';
import { isPersonsError, isSameForAnyone } from '../../rules/client/who-ran-it.js';
import { containerOf, isCrashing } from '../../rules/container-state.js';
import { hasNotPassedSince } from '../../rules/probe/access-log.js';
import type { Depth } from '../../rules/rule.js';
import type { Match } from '../match.js';
import { isKubeletLine } from '../../evidence/logs/kubelet-line.js';
import { keepsRecurring, recurs, type Role, type RoleOf } from './role.js';

/** Older errors than these were outlived, or are repeated among them. */
const MOST_RECORDS = 200;
const MOST_CHARACTERS = 500_000;
/** Of a huge record, such as one line of several megabytes, the two ends are classified. */
const RECORD_END = 25;
const LIVED_WITH = 8;

/** A server that logs its clients' failures is not failing. */
const ABOUT_A_CLIENT = anyCase(
  /TLS handshake error from|client (?:prematurely )?closed|(?:from|to) client\b|rejected connection from|Aborted connection \d/,
  /"(?:GET|POST|PUT|HEAD|DELETE) \/\S* HTTP(?!.*upstream: )|\[\d+\] (?:\S+@\S+ )?(?:ERROR|FATAL): (?!.*(?:WAL stream|primary server))/,
);
const LOCAL_KINDS = new Set(['full', 'corrupt', 'denied', 'open-files', 'heap', 'locked', 'stale']);

/** Classifies each record that may be an app's error, and weighs it by its role. */
export function matchAppErrors(subject: Subject, records: LogRecord[], roleOf: RoleOf): Match[] {
  const suspects = records.filter(isSuspect);
  const weighed = suspects.filter(
    (log, index) => index >= suspects.length - MOST_RECORDS || log.root?.level === 'fatal',
  );
  const matches: Match[] = [];
  let room = MOST_CHARACTERS;
  for (const log of weighed.reverse()) {
    const match = matchRecord(log, subject, roleOf);
    if (match) matches.unshift(match);
    room -= log.lines.reduce((sum, { text }) => sum + text.length, 0);
    if (room < 0) break;
  }
  return matches;
}

function isSuspect({ tone, lines, calmLinesAfter }: LogRecord): boolean {
  if (tone === 'trouble') return true;
  if (isTracedCommand(lines[0]?.text ?? '')) return false;
  if (tone === 'ready' || tone === 'success' || isRoutineRecord(lines[0]?.text ?? '')) return false;
  if (tone === 'shutdown') return !lines.some(isErrorLevel);
  const hasLevel = lines[0]?.level !== undefined;
  return (
    (tone !== 'work' && !hasLevel) ||
    lines.some((line) => soundsLikeTrouble(line.text) || isWaitLoop(line, tone)) ||
    (!hasLevel && calmLinesAfter === 0)
  );
}

function isWaitLoop(fact: Fact, tone: LogRecord['tone']): boolean {
  return keepsRecurring(fact) && tone === 'retry';
}

function matchRecord(log: LogRecord, subject: Subject, roleOf: RoleOf): Match | undefined {
  const ends = log.lines.filter(
    (_line, index, { length }) => index < RECORD_END || index >= length - RECORD_END,
  );
  const named = log.root && classify(ends);
  const isPersons = named && !isSameForAnyone(named.kind) && isPersonsError(named.fact, subject);
  const error = named && (isOwnAnswer(named) || isPersons) ? undefined : named;
  const fact = error?.fact ?? log.root ?? log.lines[0];
  if (!fact || !saysEnough(fact, log, error)) return undefined;
  const role = isOnlyAClients(log, error) ? 'outlived' : roleOf(fact, log);
  const isFailure =
    log.root !== undefined &&
    !isFailedRequest(fact) &&
    (fact.level === 'fatal' || !relaysAFailure(fact.text)) &&
    !isPersonsError(fact, subject) &&
    (fact.level === 'fatal' || !isKubeletLine(fact)) &&
    (role === 'ended' || (role === 'ongoing' && goesOnFailing(fact)));
  const depth = error ? depthOf(error, role) : unknownDepth(fact, role, isFailure, subject);
  if (!depth) return undefined;
  const container = containerOf(fact, subject);
  const rule = appRule(error?.cause, isFailure);
  // Of an error that nobody knows, less work is needed to show that the app can live with it.
  const isLivedWith = !log.hasTrace && (!error || error.kind === 'bug') && log.calmLinesAfter >= LIVED_WITH;
  // A health check fails until the app has warmed up.
  const isWarmUp =
    isFailedRequest(fact) &&
    isHealthCheck(fact.text) &&
    (role === 'fading' || !hasNotPassedSince(fact, subject));
  const isOver = isWarmUp || (role === 'fading' && isLivedWith);
  return {
    rule,
    fact,
    component: 'app',
    container,
    depth,
    error,
    signature: error?.signature,
    role: isOver ? 'outlived' : role,
  };
}

/** Healthy logs are full of grave words. The lower a line's level, the firmer its signature must be. */
function saysEnough(fact: Fact, log: LogRecord, error: AppError | undefined): boolean {
  if (isErrorLevel(fact)) return true;
  // Whoever runs a program by hand has often asked for its help.
  if (log.isOutput && /^usage\b/i.test(fact.text)) return false;
  if (!error || error.signature.isLastResort)
    return fact.level === undefined
      ? log.tone === 'trouble' && fact.kind === 'log'
      : isFailedRequest(fact) && recurs(fact);
  if (error.kind === 'bug' && fact.level) return false;
  if (!fact.level && log.tone !== 'trouble' && error.signature.isWrapper) return isWaitLoop(fact, log.tone);
  if (!fact.level || error.signature.strength === 'exact') return true;
  // Apps warn of settings that they can do without.
  if (fact.level === 'warning' && (error.kind === 'setting' || error.kind === 'not-found')) return false;
  if (fact.level === 'warning') return log.calmLinesAfter === 0 || fact.count > 1 || saysRetrying(fact.text);
  return isWaitLoop(fact, log.tone) || (log.tone === 'shutdown' && error.kind === 'lease-lost');
}

/** In an access log, the status is the app's own answer and no dependency's. */
function isOwnAnswer({ signature, fact }: AppError): boolean {
  return (signature.strength === 'generic' || signature.source.startsWith('HTTP')) && isFailedRequest(fact);
}

function isOnlyAClients({ lines, calmLinesAfter, gap }: LogRecord, error: AppError | undefined): boolean {
  const [head] = lines;
  if (!head || head.level === 'fatal' || isFailedRequest(head) || (error && LOCAL_KINDS.has(error.kind)))
    return false;
  if (error?.kind === 'setting' && !head.peer && statusOfRequest(head.text) === 400) return true;
  const isTurnedAway = error?.kind === 'login' || error?.kind === 'forbidden';
  if (isTurnedAway && !isErrorLevel(head) && !head.peer && requestIn(head.text)) return true;
  return (calmLinesAfter + gap > 0 || !error) && ABOUT_A_CLIENT.test(head.text);
}

function depthOf(error: AppError, role: Role): Depth {
  const { fact, signature } = error;
  const isPrinted =
    fact.level === undefined && (fact.log?.tone === 'trouble' || signature.strength === 'exact');
  if (role === 'fading' || !(isErrorLevel(fact) || isPrinted)) return 'hint';
  return isVague(error) || (signature.strength === 'generic' && error.kind === 'setting')
    ? 'effect'
    : 'cause';
}

/** One error at the end of an excerpt does not show that the app fails. One that keeps coming does, and so do a panic and a failed start. */
function goesOnFailing(fact: Fact): boolean {
  if (isErrorLevel(fact) && recurs(fact)) return true;
  const isFinal = ({ text }: Fact): boolean =>
    saysStartFailed(text) || /^\[?Error: (?!context deadline)|\bpanic\(/.test(text);
  return fact.log?.calmLinesAfter === 0 && fact.log.lines.some(isFinal);
}

function unknownDepth(fact: Fact, role: Role, isFailure: boolean, subject: Subject): Depth | undefined {
  if (role === 'ended' && isFailure) return fact.level === 'fatal' || fact.log?.hasTrace ? 'effect' : 'hint';
  // A pod can be Ready and still fail at its work, over and over.
  if (isFailedRequest(fact) && subject.ready) return keepsRecurring(fact) ? 'symptom' : undefined;
  if (subject.ready) return isFailure && isErrorLevel(fact) && keepsRecurring(fact) ? 'symptom' : undefined;
  return subject.ready === undefined && !isCrashing(fact, subject) ? 'symptom' : undefined;
}

/** The line, or the one below it, says that the app does without, and the log goes on. */
export function isShruggedOff(
  { lines: [head], id, calmLinesAfter }: LogRecord,
  next: LogRecord | undefined,
): boolean {
  const [below] = next?.id === id ? next.lines : [];
  // The kubelet's "skipping" is about a pod that it could not start.
  if (!head || head.level === 'fatal' || isKubeletLine(head)) return false;
  if (head.level === 'error') return calmLinesAfter > 0 && saysIgnored(head.text);
  if (!below) return head.level === 'warning' && saysIgnored(head.text);
  return saysIgnored(head.text) || (saysIgnored(below.text) && (below.level ?? 'info') === 'info');
}
