import { isPod, type Evidence, type Subject } from '../evidence/model.js';
import { readEvidence } from '../evidence/read.js';
import type { Source } from '../evidence/source.js';
import type { Read } from '../kube/partial-objects.js';
import { DEPTHS } from '../rules/rule.js';
import type { TeamRule } from '../rules/custom/custom-rules.js';
import { WORST_FIRST } from '../rules/constants.js';
import { sh, withFlag } from '../rules/format/commands.js';
import { counted } from '../rules/format/text.js';
import { workloadOf } from '../rules/format/subject.js';
import { layerOf } from '../rules/listing/foundations.js';
import { isRow } from '../rules/listing/rows.js';
import type { Diagnosis, SideFinding } from './model.js';
import type { ChainAnswer } from './chain/explain-root.js';
import { followChain, sideFinding } from './chain/follow.js';
import { compareBy } from './compare-by.js';
import { safeToShow } from '../evidence/redaction/redact.js';
import { supersededRuns } from './pod-state/long-dead.js';
import { isOldNews } from './pod-state/old-news.js';
import { isLooseError, judge, type RankedFindings } from './rank.js';
import { explainFindings } from './wording/explain.js';
import { weighings } from './why.js';
import { managedWarning } from './wording/managed-warning.js';

/** The object that was asked about. */
export interface Focus {
  /** Such as `Service` or `Node`. Absent: a pod or workload of any kind. */
  kind?: string;
  namespace?: string;
  name: string;
  /** Text that names no pod is about this one. */
  isPod?: boolean;
}

export interface DiagnoseOptions {
  rules?: TeamRule[];
  focus?: Focus;
  /** What could not be read, as sentences. */
  gaps?: string[];
  /** The API reads behind the sources' objects, including those that were refused. */
  reads?: Read[];
  /** When the objects were read, in epoch milliseconds. */
  now?: number;
  /** Also report which signature matched which line, and why it won or lost. */
  why?: boolean;
}

/** A plain `Error` is not among these, as it may be a Job's pod that ended long ago. */
const STUCK = /BackOff$|ErrImage|[a-z]Error$/;
const NOTHING: Subject = { labels: {}, claims: [], containers: [], detailed: false, details: {}, facts: [] };

/** Names the root cause that the sources support. They are one conversation, oldest first. */
export function diagnose(
  sources: Source[],
  { rules = [], focus, gaps = [], reads = [], now, why }: DiagnoseOptions = {},
): Diagnosis {
  const evidence = readEvidence(sources, wantedBy(rules), now);
  const [only, another] = evidence.subjects;
  if (focus?.isPod && only && !only.name && !another) {
    only.name = focus.name;
    only.namespace ??= focus.namespace;
  }
  const judgeAll = (withChat: boolean): RankedFindings[] =>
    evidence.subjects.map((subject) => judge(subject, rules, withChat));

  let verdicts = judgeAll(false);
  const hasEvidence = evidence.recognised || verdicts.some(holdsAnError);
  const isOnlyChat = !evidence.recognised && verdicts.every(({ findings }) => findings.length === 0);
  if (isOnlyChat) verdicts = judgeAll(true);

  const [lead = judge(NOTHING, [], false), ...rest] = verdicts.sort(leadFirst(verdicts, focus));
  const answerFor = (verdict: RankedFindings): ChainAnswer => {
    const explanation = explainFindings(verdict, evidence);
    const alike = verdicts.filter((other) => other !== verdict && isAlike(other, verdict)).length;
    const notes = alike > 0 ? [`The same goes for ${counted(alike, 'other pod')}.`] : [];
    return { others: runnersUp(verdict, evidence), ...explanation, notes: [...explanation.notes, ...notes] };
  };
  const answer = followChain({ evidence, verdicts: [lead, ...rest], answerFor, focus, reads, now });
  const notes = [...answer.notes, ...[...evidence.gaps, ...gaps].map(safeToShow)];
  const warning = managedWarning(answer, evidence);
  const asked =
    answer.commands.length > 1
      ? answer.advice?.replace(/(?<=output of )this command/, 'these commands')
      : answer.advice;
  const advice = warning ? `${asked ?? ''} ${safeToShow(warning)}` : asked;
  const { context } = lead.subject;
  const commands = context
    ? answer.commands.map((command) => withFlag(command, safeToShow(sh`--context ${context}`)))
    : answer.commands;
  return { hasEvidence, ...answer, advice, commands, notes, ...(why && { why: weighings(verdicts) }) };
}

/** The lines that a team's rules look for are kept, however long the log. */
function wantedBy(rules: TeamRule[]): (text: string) => boolean {
  const patterns = rules.flatMap(({ match, clearedBy }) => [...match.map(({ text }) => text), clearedBy]);
  return (text) => patterns.some((pattern) => pattern?.test(text));
}

/** One bare word such as "OOMKilled" in a sentence is a guess. An error has a colon or a quote in it. */
function holdsAnError({ findings }: RankedFindings): boolean {
  const looksPrinted = (text: string): boolean => /[:"[]|\w \d|^\S+$/.test(text) || text.length > 60;
  return findings[0]?.depth === 'cause' || findings.some(({ fact }) => looksPrinted(fact.text));
}

/** The one that was asked about comes first, and then the one in the deepest trouble. */
function leadFirst(
  verdicts: RankedFindings[],
  focus: Focus | undefined,
): (a: RankedFindings, b: RankedFindings) => number {
  const subjects = verdicts.map(({ subject }) => subject);
  const chat = subjects.flatMap(({ facts }) => facts.filter(({ kind }) => kind === 'chat'));
  const spoken = new Set(chat.flatMap(({ text }) => text.split(/[^\w-]+/)));
  const superseded = supersededRuns(subjects);
  const hasLoggedError = verdicts.some(isLooseError);
  return compareBy((verdict: RankedFindings) => {
    const { subject, status } = verdict;
    const [best] = verdict.findings;
    const { name = '', kind } = subject;
    const focused = focus !== undefined && belongsTo(subject, focus);
    const isNamed = (focused && name === focus.name) || (name.includes('-') && spoken.has(name));
    const isUnready = isPod(subject)
      ? subject.ready === false || subject.status === 'Pending'
      : fallsShort(subject) && !hasLoggedError;
    // A pod that shows nothing but delay may be waiting for the one that is in error.
    const isBroken =
      (status === 'failing' && best?.depth !== 'symptom') ||
      (status !== 'recovered' && STUCK.test(subject.status ?? ''));
    return [
      isPod(subject) && isNamed,
      focused,
      !superseded.has(subject),
      status !== 'unknown' || best !== undefined || isUnready,
      // What ails a pod now comes before the record of one that ended long ago.
      (status === 'failing' || isUnready) && !isOldNews(verdict),
      isBroken,
      // One that runs and is only not Ready may be waiting for one that has not started.
      !(status === 'failing' && best?.depth === 'symptom' && best.rule.stage === 'ready'),
      WORST_FIRST.indexOf(status),
      // A node's or a claim's trouble leads only when no pod has a reason of its own.
      best?.depth !== 'symptom',
      kind !== 'Node' && kind !== 'PersistentVolumeClaim',
      DEPTHS.indexOf(best?.depth ?? 'symptom'),
      isPod(subject),
      subject.detailed,
      name !== '',
      // Of pods that give no reason, the others may be waiting for the network, DNS or a database.
      (best?.depth ?? 'symptom') === 'symptom' && isRow(subject) && !subject.ready
        ? layerOf(subject)
        : Infinity,
    ];
  });
}

/** A workload's row that lacks pods. A Job lacks its completions for as long as it runs. */
function fallsShort({ kind = '', ready, status, detailed }: Subject): boolean {
  if (ready !== false || detailed) return false;
  return kind === 'Job' ? status === 'Failed' : /^(?:Deployment|StatefulSet)$/.test(kind);
}

function belongsTo(subject: Subject, { namespace, name }: Focus): boolean {
  const isElsewhere = Boolean(namespace && subject.namespace) && namespace !== subject.namespace;
  const names = [subject.name, subject.owner?.name, workloadOf(subject)?.name];
  return !isElsewhere && subject.kind !== 'Node' && names.includes(name);
}

function isAlike(other: RankedFindings, lead: RankedFindings): boolean {
  const rule = lead.findings[0]?.rule;
  const sameWorkload = workloadOf(other.subject)?.name === workloadOf(lead.subject)?.name;
  return (
    lead.status === 'failing' &&
    other.status === 'failing' &&
    other.findings[0]?.rule === rule &&
    isPod(other.subject) &&
    isPod(lead.subject) &&
    sameWorkload
  );
}

function runnersUp(lead: RankedFindings, evidence: Evidence): SideFinding[] {
  const explained = lead.findings[0]?.rule.supersedes ?? [];
  return (
    lead.findings
      .slice(1)
      .filter(({ depth, proof, rule }) => DEPTHS.indexOf(depth) < 2 && !proof && !explained.includes(rule.id))
      // The scheduler's newest message replaces its older ones.
      .filter(({ component }) => component !== 'scheduler' || lead.findings[0]?.component !== component)
      .slice(0, 3)
      .map((finding) => sideFinding(explainFindings(lead, evidence, finding)))
  );
}
