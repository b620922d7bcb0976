import { messageOf } from '../evidence/logs/message.js';
import { isFarewell, soundsLikeTrouble } from '../evidence/logs/tone.js';
import { isErrorLevel, type Fact, type Subject } from '../evidence/model.js';
import { isVague } from '../rules/app/classify.js';
import type { Status } from '../rules/constants.js';
import { PROBE_KILL } from '../rules/container-state.js';
import { isAboutTelemetry } from '../rules/details/details.js';
import { DEPTHS, STAGES, type Rule } from '../rules/rule.js';
import { STRENGTHS } from '../rules/signatures/signature.js';
import { compareBy } from './compare-by.js';
import { hasRestarted, looksAlive } from './health.js';
import { matchFacts, strengthOf, type Match } from './match.js';
import { recoveryFinder, isAfter, type RecoveryEvidence } from './recovery.js';

/** A rule's best match on one subject, with every fact that it matched. */
export interface Finding extends Match {
  facts: Fact[];
  proof?: RecoveryEvidence;
  isTeamRule: boolean;
}

export interface RankedFindings {
  subject: Subject;
  status: Status;
  /** Best first. */
  findings: Finding[];
  /** Errors that the app got over, with nothing to show that they ever stopped it. */
  outlived: Match[];
}

const GUESS =
  /\b(?:maybe|perhaps|is it|is this|could (?:it|this) be|might be|I (?:think|guess|suspect)|not sure)\b/i;
/** A crash report may put its level before each of its fields. */
const BARE_FIELD = /^(?:\w{1,40}: )?\S{0,40}$/;
const REPORTERS: Fact['kind'][] = ['event', 'state', 'last-state', 'log', 'chat'];

/** What puts one finding above another. The first test on which they differ decides, and `--why` names it. */
export const PREFERENCES: [reason: string, test: (finding: Finding) => boolean | number][] = [
  ['still goes on', ({ proof }) => proof === undefined],
  ['is nearer the root', ({ depth }) => DEPTHS.indexOf(depth)],
  ["is your team's rule", ({ isTeamRule }) => isTeamRule],
  ['is a known failure', ({ rule }) => rule.id !== 'unknown'],
  ['ended the whole pod', ({ rule, depth }) => rule.stage === 'end' && depth !== 'symptom'],
  ['is about a container that is not Ready', ({ container }) => container?.ready !== true],
  // Among recovered failures, run-time ones happened later than start-up ones.
  [
    'came later in the life of the pod',
    ({ proof, rule }) => !!proof && STAGES.indexOf(rule.stage) >= STAGES.indexOf('run'),
  ],
  ['is reported more directly by Kubernetes', ({ fact }) => REPORTERS.indexOf(fact.kind)],
  ['is fatal', ({ fact }) => fact.level === 'fatal'],
  ['is not yet followed by normal work', ({ role }) => role !== 'fading'],
  ["is about the app's work, and not its telemetry", ({ fact }) => !isAboutTelemetry(fact)],
  [
    'has the firmer signature',
    (finding) =>
      STRENGTHS.indexOf(strengthOf(finding)) +
      2 * Number(!finding.error ? finding.rule.match.length === 0 : isVague(finding.error)),
  ],
];

export function judge(subject: Subject, teamRules: Rule[], withChat: boolean): RankedFindings {
  const facts = subject.facts.filter(({ kind, text }) => kind !== 'chat' || (withChat && !GUESS.test(text)));
  const matches = matchFacts(subject, facts, teamRules);
  const proofOf = recoveryFinder(subject, matches);
  const all = matches.map((match) => ({
    facts: [match.fact],
    proof: proofOf(match),
    isTeamRule: teamRules.includes(match.rule),
    ...match,
  }));
  const isOutlived = ({ role, proof }: Finding): boolean => role === 'outlived' && typeof proof !== 'object';
  const compare = compareBy((finding: Finding) => PREFERENCES.map(([, test]) => test(finding)));
  const ranked = all
    .filter((finding) => !isOutlived(finding))
    .sort((a, b) => compare(a, b) || (isAfter(a.fact, b.fact) ? -1 : 1));
  const findings = withRootFirst(
    bestOfEachRule(ranked).filter((finding) => isWorthTelling(finding, subject)),
  );
  return { subject, findings, outlived: all.filter(isOutlived), status: statusOf(subject, findings[0]) };
}

/** An error in a log that names no pod. It says more than a workload's count of Ready pods beside it. */
export function isLooseError({ subject, findings: [best] }: RankedFindings): boolean {
  return !subject.name && best?.fact.log !== undefined && !best.proof;
}

function bestOfEachRule(ranked: Finding[]): Finding[] {
  const byRule = new Map<Rule, Finding>();
  for (const finding of ranked) {
    const best = byRule.get(finding.rule);
    if (!best) byRule.set(finding.rule, finding);
    else if (best.facts.length < 50) best.facts.push(finding.fact);
    if (best && yieldsTo(best, finding)) {
      const { fact, error, signature } = finding;
      Object.assign(best, { fact, error, signature, facts: [...new Set([fact, ...best.facts])] });
    }
  }
  return [...byRule.values()];
}

/** A vague last line yields to the error of the same cause that led to it. */
function yieldsTo(last: Finding, earlier: Finding): boolean {
  if (!last.role || !earlier.role || Boolean(last.proof) !== Boolean(earlier.proof)) return false;
  if (last.error) return earlier.error !== undefined && isVague(last.error) && !isVague(earlier.error);
  const [said, saidBefore] = [messageOf(last.fact.text), messageOf(earlier.fact.text)];
  if (BARE_FIELD.test(said) && !soundsLikeTrouble(said)) return soundsLikeTrouble(saidBefore);
  return earlier.role === 'ended' && isFarewell(said) && !isFarewell(saidBefore);
}

/** A missed probe on a pod that is now Ready, or a restart long ago, is no news. */
function isWorthTelling(
  { rule, proof, depth, fact, error, role, isTeamRule }: Finding,
  subject: Subject,
): boolean {
  if (!proof) return true;
  // Every claim waits for its volume for a moment.
  if (fact.reason === 'ExternalProvisioning' && fact.count === 1) return false;
  if (rule.id === 'unknown' || (role === 'outlived' && !error && !isTeamRule && fact.level !== 'fatal'))
    return false;
  if (rule.ignoreOnceReady) return depth === 'effect' && fact.kind === 'event' && PROBE_KILL.test(fact.text);
  // That a pod got as far as its start is no recovery when it has crashed since.
  const isBeforeStart = STAGES.indexOf(rule.stage) < STAGES.indexOf('start');
  if (isBeforeStart && !subject.ready && !subject.replacedBy && hasRestarted(subject)) return false;
  return (
    subject.replacedBy !== undefined ||
    subject.ready !== false ||
    fact.kind === 'log' ||
    subject.status === undefined
  );
}

/** Puts in front the finding that explains the best one, for as long as there is one. */
function withRootFirst(findings: Finding[]): Finding[] {
  const [best] = findings;
  const root = best && findings.find((other) => explains(other, best));
  if (!best || !root) return findings;
  return [...withRootFirst([root, ...findings.filter((other) => other !== root && other !== best)]), best];
}

function explains({ rule, proof, depth, fact, error }: Finding, best: Finding): boolean {
  if (!rule.supersedes?.includes(best.rule.id) || Boolean(proof) !== Boolean(best.proof)) return false;
  if (!fact.log) return true;
  if (best.fact.level === 'fatal' && fact.log !== best.fact.log && isAboutTelemetry(fact)) return false;
  if (error && isVague(error) && best.error && !isVague(best.error)) return false;
  if (depth !== 'hint' || best.depth === 'hint') return true;
  if (!isErrorLevel(fact) && error && (error.signature.strength !== 'exact' || best.error?.kind === 'bug'))
    return false;
  // A warning just before a named error is likely its detail. Before a bare crash, it may be anything.
  const workBetween = fact.log.calmLinesAfter - (best.fact.log?.calmLinesAfter ?? 0);
  return workBetween <= (best.error ? 2 : 0);
}

function statusOf(subject: Subject, best: Finding | undefined): Status {
  if (best) return best.rule.id === 'unknown' ? 'unknown' : best.proof ? 'recovered' : 'failing';
  return (subject.ready ?? looksAlive(subject)) ? 'healthy' : 'unknown';
}
