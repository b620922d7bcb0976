import { isLoopback } from '../evidence/logs/peer.js';
import { saysStartFailed, soundsLikeTrouble } from '../evidence/logs/tone.js';
import { isErrorLevel, type Fact, type Subject } from '../evidence/model.js';
import { isVague } from '../rules/app/classify.js';
import { productOf } from '../rules/app/details.js';
import type { ErrorKind } from '../rules/app/signatures/rows.js';
import { isSameForAnyone, mayBeAPersons } from '../rules/client/who-ran-it.js';
import type { Confidence } from '../rules/constants.js';
import { isCrashing } from '../rules/container-state.js';
import { isAboutTelemetry } from '../rules/details/details.js';
import type { Wording } from '../rules/rule.js';
import { isKubeletLine } from '../evidence/logs/kubelet-line.js';
import { namesItsPeer } from './logs/later-success.js';
import { keepsRecurring, OUTLIVED, recurs } from './logs/role.js';
import { strengthOf } from './match.js';
import { isAboutAnotherPod } from './pod-state/quoted-success.js';
import type { Finding, RankedFindings } from './rank.js';

/** These last until someone changes something, where a refused connection or a full pool may pass. */
const LASTING = new Set<ErrorKind | undefined>([
  'login',
  'api-token',
  'rbac',
  'cloud-denied',
  'unserved-type',
  'tls',
  'schema',
]);

/** `high` needs a firm signature in a deciding role, and no rival that explains as much. */
export function confidenceOf(finding: Finding, verdict: RankedFindings, { needsMore }: Wording): Confidence {
  const { subject, findings } = verdict;
  if (finding.rule.id === 'unknown' || finding.fact.kind === 'chat') return 'low';
  if (needsMore) return isSureSymptom(finding, subject) ? 'high' : 'low';
  if (finding.isTeamRule) return finding.depth === 'hint' ? 'low' : 'high';
  // An app logs the same signal when it is stopped on purpose.
  if (finding.depth === 'symptom' && finding.component === 'app' && !isCrashing(finding.fact, subject))
    return 'low';
  // Kubernetes' own message is firm, but not when it is far up a log, or in that of a pod that is well.
  const isFarUp = (finding.fact.log?.calmLinesAfter ?? 0) > 100;
  if (!finding.role && (isFarUp || isAboutAnotherPod(finding.fact, subject))) return 'low';
  // The kubelet's error over a file is about a node or a volume, whatever it would mean from an app.
  if (finding.error && !finding.fact.peer && finding.fact.level !== 'fatal' && isKubeletLine(finding.fact))
    return 'low';
  if (finding.error && !isSameForAnyone(finding.error.kind) && mayBeAPersons(finding.fact, subject))
    return 'low';
  // A command stops at its own error, so nothing else has to bear that out.
  const { rule, role, fact } = finding;
  if (role && rule.stage === 'admit' && fact.log?.calmLinesAfter === 0 && findings.length === 1)
    return 'high';
  const isSure =
    isFirm(finding, subject) &&
    isDeciding(finding, subject) &&
    !findings.some((other) => isRival(other, finding) || castsDoubt(other, finding));
  return isSure ? 'high' : 'low';
}

/**
 * "The text does not say why" is sure when Kubernetes reports the failure, and no log might have said why.
 * A pod that is only not Ready may have no probe failing at all.
 */
function isSureSymptom(finding: Finding, { facts, detailed }: Subject): boolean {
  const { rule, depth, fact, signature } = finding;
  // One row's Pending, Terminating or count of restarts may be passing. A failed run or pull is a failure.
  if (
    !detailed &&
    (fact.kind === 'state' || rule.stage === 'ready') &&
    !(signature && ['run', 'pull'].includes(rule.stage))
  )
    return false;
  // The reason is there, in words that no signature knows or cut short.
  if (finding.facts.some(({ text }) => /Failed to pull image .{0,400}": \S/.test(text))) return false;
  if (strengthOf(finding) !== 'exact' || (rule.stage === 'ready' && depth === 'symptom')) return false;
  const lines = facts.filter((other) => other.log && other !== fact);
  return !lines.some(
    ({ log, text }) => (log !== fact.log && log?.tone === 'trouble') || soundsLikeTrouble(text),
  );
}

/** An exact signature, or a generic one that the end of the log or the pod's state bears out. */
function isFirm(finding: Finding, subject: Subject): boolean {
  const { fact, error, role } = finding;
  const strength = strengthOf(finding);
  const counts = !mayBeAStray(fact, subject);
  if (error?.kind === 'bug')
    return strength === 'exact' && (role === 'ended' || (counts && isLastWord(finding)));
  // Kubernetes' own message has no role in an app's log, and means the same in an event as pasted bare.
  const isBorneOut = !role || role === 'ended' || isCrashing(fact, subject) || (counts && endsItsStart(fact));
  const isVagueError = error !== undefined && isVague(error);
  if (error && !isBorneOut && callsANeighbour(fact) && !keepsRecurring(fact)) return false;
  // Working apps lose connections, and log warnings, all day.
  if (strength === 'exact')
    return (
      isBorneOut ||
      !(isVagueError || (error && fact.level === 'warning' && !(counts && LASTING.has(error.kind))))
    );
  // A common phrase above a stack trace says what the app was doing. The exception says what went wrong.
  if (fact.log?.hasTrace && fact.log.root !== fact && fact.log.lines[0] === fact) return false;
  if (error?.kind === 'setting' && isVagueError) return counts && stopsOnItsSettings(finding, subject);
  return strength === 'generic' && !isVagueError && (isBorneOut || (counts && isLastWord(finding)));
}

/**
 * "Failed to connect" may hide any of several causes, but whatever is behind "bad configuration" is a setting too.
 * Some programs print their usage after any error, so it must be the log's only one.
 */
function stopsOnItsSettings({ fact }: Finding, { facts }: Subject): boolean {
  const { log, level } = fact;
  const isAlone = !facts.some(
    (other) => other.log !== log && other.log?.tone === 'trouble' && other.level !== 'warning',
  );
  return log?.calmLinesAfter === 0 && level !== 'warning' && level !== 'info' && isAlone;
}

/** One error of an app that has come up may be one caller's, and telemetry is not the app's work. */
function mayBeAStray(fact: Fact, { facts, ready }: Subject): boolean {
  const hasComeUp =
    ready === true || facts.some(({ log }) => log?.tone === 'ready' && log.id === fact.log?.id);
  return isAboutTelemetry(fact) || (hasComeUp && !recurs(fact));
}

/** The log ends on this error. The words for a 5xx fit many errors, so they need a second sign. */
function isLastWord({ fact, error }: Finding): boolean {
  if (!error || !isErrorLevel(fact) || fact.log?.calmLinesAfter !== 0) return false;
  return error.isSeconded || error.kind !== 'server-error';
}

/** The log ends on an error that says that the app could not start. */
function endsItsStart(fact: Fact): boolean {
  return (
    fact.log?.calmLinesAfter === 0 &&
    fact.level !== 'warning' &&
    fact.level !== 'info' &&
    saysStartFailed(fact.text)
  );
}

/**
 * What fails to answer on localhost is another container of the pod, whose own log has the cause.
 * A database's port there is more likely a default that nobody replaced.
 */
function callsANeighbour({ peer, text }: Fact): boolean {
  return isLoopback(peer?.host) && productOf(peer?.port ? '' : text, peer) === undefined;
}

/** That an app finished starting, or did work of the same name, only suggests that its error is over. */
function isShownOver({ fact, rule }: Finding, proof: Fact): boolean {
  if (proof.log?.tone === 'ready') return false;
  const { calmLinesAfter = Infinity } = proof.log ?? {};
  return (
    rule.clearedBy?.test(proof.text) === true ||
    namesItsPeer(proof, fact) ||
    calmLinesAfter >= OUTLIVED.warning
  );
}

function isDeciding(finding: Finding, subject: Subject): boolean {
  const { fact, role, depth, proof, error } = finding;
  if (!role) return true;
  if (proof) return proof === 'state' || isShownOver(finding, proof);
  if (recurs(fact) || role === 'ended') return fact.level !== 'info' || recurs(fact);
  const isLasting = depth === 'cause' && LASTING.has(error?.kind) && strengthOf(finding) === 'exact';
  if (role === 'ongoing' && isLasting && !mayBeAStray(fact, subject)) return true;
  // One error with normal work after it may have done no harm.
  return fact.log?.calmLinesAfter === 0 && (depth !== 'hint' || fact.level === 'warning');
}

function isRival(other: Finding, best: Finding): boolean {
  return (
    other !== best &&
    other.error !== undefined &&
    best.error !== undefined &&
    other.depth === best.depth &&
    other.role === best.role &&
    other.signature?.strength === best.signature?.strength &&
    !other.proof &&
    (other.fact.level === 'fatal') === (best.fact.level === 'fatal') &&
    !best.rule.supersedes?.includes(other.rule.id)
  );
}

/** An error that did not end the app is in doubt beside Kubernetes' own message, or before an unknown one. */
function castsDoubt({ fact, proof, component, depth, error }: Finding, best: Finding): boolean {
  if (!best.error || proof || best.fact.level === 'fatal' || fact.log === best.fact.log || !fact.log)
    return false;
  // A start script's tools print bare errors, and the app that comes after them may die of something else.
  if (
    (fact.level === 'fatal' || fact.log.hasTrace) &&
    !best.fact.level &&
    !best.fact.log?.hasTrace &&
    fact.order > best.fact.order &&
    error
  )
    return true;
  // An app that cannot read its settings goes on with defaults, and fails on those.
  const isSetting = error?.kind === 'setting' || error?.object === 'a config file';
  if (isSetting && fact.order < best.fact.order && fact.log.calmLinesAfter === 0 && depth !== 'hint')
    return best.error.kind === 'unreachable' || best.error.object === 'a socket';
  if (component !== 'app') return component !== 'probe' && depth !== 'symptom';
  return !error && fact.order > best.fact.order && best.role !== 'ended' && !isErrorLevel(best.fact);
}

export function whatWouldConfirm({ detailed, facts }: Subject): string {
  if (!detailed) return "The pod's state and events (`kubectl describe pod`) may bear this out.";
  return facts.some(({ log }) => log?.previous)
    ? "A run at a higher log level, or a healthy replica's log to compare with, may settle it."
    : "The whole log of the container's last run (`kubectl logs --previous`) may settle it.";
}
