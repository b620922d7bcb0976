import type { Evidence, Fact, Subject } from '../../evidence/model.js';
import type { RuleContext, Wording } from '../../rules/rule.js';
import { code, codes, uncapitalised } from '../../rules/format/text.js';
import { isRunByHand } from '../../rules/client/who-ran-it.js';
import { workloadOf } from '../../rules/format/subject.js';
import { confidenceOf, whatWouldConfirm } from '../confidence.js';
import type { About, Diagnosis } from '../model.js';
import { objectionTo } from '../objections.js';
import { cannotTell } from './no-finding/cannot-tell.js';
import { noFailure } from './no-finding/no-failure.js';
import { safeToShow } from '../../evidence/redaction/redact.js';
import { quotesOf } from './quotes.js';
import { timelineOf } from './timeline.js';
import { wordRecovery } from './recovered.js';
import { isAboutAnotherPod } from '../pod-state/quoted-success.js';
import type { Finding, RankedFindings } from '../rank.js';

export type Explanation = Omit<Diagnosis, 'others' | 'hasEvidence'>;

const BY_HAND =
  'This is the output of a command that was run by hand. What follows holds only if the app meets the same.';

/** Puts a verdict into words. */
export function explainFindings(
  verdict: RankedFindings,
  evidence: Evidence,
  finding = verdict.findings[0],
): Explanation {
  const explanation = finding
    ? explainFinding(finding, verdict, evidence)
    : explainNoFinding(verdict, evidence);
  return {
    ...explanation,
    title: safeToShow(explanation.title),
    summary: safeToShow(explanation.summary),
    advice: explanation.advice && safeToShow(explanation.advice),
    commands: explanation.commands.map(safeToShow),
    notes: [...explanation.notes, ...versionDrift(verdict.subject)].map(safeToShow),
  };
}

function explainFinding(
  finding: Finding,
  verdict: RankedFindings,
  { subjects, changes }: Evidence,
): Explanation {
  const { subject } = verdict;
  const { rule, fact, container, proof, error } = finding;
  const facts = error
    ? [...new Set([fact, ...(fact.log?.lines.toReversed() ?? []), ...finding.facts])]
    : finding.facts;
  const pick: RuleContext['pick'] = (...patterns) => {
    for (const { text } of facts) {
      const value = patterns.map((pattern) => pattern.exec(text)?.[1]).find(Boolean);
      if (value) return value;
    }
    return undefined;
  };
  const wording = rule.explain({
    fact,
    facts,
    subject,
    container,
    error,
    around: subjects.filter((other) => other !== subject),
    changes: changes?.lines,
    pick,
  });
  const cited = [
    fact,
    ...(wording.support ?? []),
    ...contextOf(finding, verdict),
    proof === 'state' ? undefined : proof,
  ].filter((one) => one !== undefined);
  const objection = finding.isTeamRule ? undefined : objectionTo(finding, verdict);
  const confidence = objection ? 'low' : (wording.confidence ?? confidenceOf(finding, verdict, wording));
  const shared = {
    about: aboutOf(subject, finding, wording),
    cause: rule.id,
    confidence,
    timeline: timelineOf(subject, cited),
  };
  if (proof) {
    return {
      ...shared,
      ...NOTHING_TO_DO,
      status: 'recovered',
      ...wordRecovery(finding, proof, subject, wording, confidence),
      evidence: quotesOf([...cited, proof === 'state' ? subject.readyQuote : undefined]),
    };
  }
  const rolledOut = changes && rule.fetch?.includes('revisions');
  const fixes = (rule.fixes ?? []).filter((kind) => kind !== 'rollback' && !wording.without?.includes(kind));
  const changed = changes?.lines.length
    ? `Changed since revision ${changes.revision}, the last that worked: ${codes(changes.lines)}.`
    : undefined;
  const title = wording.title ?? rule.title;
  const isGuess = confidence === 'low' && !wording.needsMore;
  return {
    status: rule.id === 'unknown' ? 'unknown' : 'failing',
    title: isGuess ? possibly(title) : title,
    summary: [error && isRunByHand(fact) && BY_HAND, wording.summary, changed].filter(Boolean).join(' '),
    // Of a trace that is cut off there are only frames, which show nothing.
    evidence: rule.id === 'unknown' && !fact.log?.root ? [] : quotesOf(cited),
    advice: wording.advice,
    commands: wording.commands ?? [],
    needsMore: wording.needsMore ?? false,
    notes: [
      isGuess && (wording.toConfirm ?? objection ?? whatWouldConfirm(subject)),
      !finding.role &&
        finding.component !== 'app' &&
        isAboutAnotherPod(fact, subject) &&
        'This pod is Ready, so its log speaks of another pod, or of work that it does for one.',
      ...(wording.notes ?? []),
    ].flatMap((note) => (note ? [note] : [])),
    runbook: rule.runbook,
    fixes: rolledOut ? [...fixes, 'rollback'] : fixes,
    fetch: rule.fetch ?? [],
    ...shared,
  };
}

/** Beside the root of an app's error belong its outermost line, and the line on which the app stopped. */
function contextOf(
  { fact, facts, role, proof }: Finding,
  { findings }: RankedFindings,
): (Fact | undefined)[] {
  if (!role || proof) return [];
  const { lines = [], root, id } = fact.log ?? {};
  const last = findings.find(
    (other) => other.role === 'ended' && other.fact.log?.id === id && other.fact.order > fact.order,
  );
  // A short line, or one below a colon, may be a secret that masking cannot know by itself.
  const isSentence = ({ text }: Fact, index: number): boolean =>
    text.split(' ').length > 4 && !lines[index]?.text.endsWith(':');
  const details = fact.log?.hasTrace ? [] : lines.slice(1, 3).filter(isSentence);
  const alike = facts
    .slice(1, 3)
    .filter(({ log }) => log?.id === id && log?.calmLinesAfter === 0 && log.root);
  return [root, lines[0], last?.fact.log?.root, ...details, ...alike];
}

const NOTHING_TO_DO = { commands: [], needsMore: false, notes: [], fixes: [], fetch: [] };

export function possibly(title: string): string {
  return `Possibly: ${uncapitalised(title)}`;
}

function explainNoFinding({ subject, status }: RankedFindings, evidence: Evidence): Explanation {
  const shared = { ...NOTHING_TO_DO, about: aboutOf(subject), status, timeline: timelineOf(subject, []) };
  const confidence = status === 'healthy' && subject.ready ? 'high' : 'low';
  return {
    ...shared,
    confidence,
    ...(status === 'healthy' ? noFailure(subject) : cannotTell(subject, evidence)),
  };
}

export function aboutOf(subject: Subject, finding?: Finding, wording?: Wording): About {
  const { namespace, name, node } = subject;
  const container = finding?.fact.container ?? finding?.container?.name;
  const about = {
    namespace,
    name,
    node,
    kind: name && subject.kind,
    workload: workloadOf(subject)?.name,
    container,
    image: wording?.image ?? finding?.container?.image,
    shared: finding?.proof ? undefined : wording?.shared,
  };
  return Object.fromEntries(Object.entries(about).filter(([, value]) => value));
}

/** A chart's labels that disagree with the image often mean a half-made upgrade. */
function versionDrift({ labels, containers }: Subject): string[] {
  const labelled = labels['app.kubernetes.io/version'];
  const tags = containers.flatMap(({ image, init }) =>
    init ? [] : (/:(v?\d+\.\d+[\w.-]*)(?:@|$)/.exec(image ?? '')?.[1] ?? []),
  );
  const number = /\d+\.\d+[\d.]*/.exec(labelled ?? '')?.[0];
  if (
    !number ||
    tags.length !== 1 ||
    containers.filter(({ init }) => !init).length !== 1 ||
    tags[0]?.includes(number.replace(/\.0$/, ''))
  )
    return [];
  return [`Also seen: the labels say ${code(labelled)}, the image ${code(tags[0])}.`];
}
