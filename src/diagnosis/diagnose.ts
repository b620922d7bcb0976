import { isPod, type Evidence, type Subject } from '../evidence/model.js';
import { areSiblings } from '../evidence/nameless.js';
import { readEvidence } from '../evidence/read.js';
import type { Source } from '../evidence/source.js';
import { RULES } from '../rules/catalogue.js';
import { DEPTHS } from '../rules/rule.js';
import type { TeamRule } from '../rules/team-rules.js';
import { counted, workloadOf } from '../rules/wording.js';
import type { Diagnosis, SideFinding } from './diagnosis.js';
import { safe } from './quotes.js';
import { judge, type Verdict } from './rank.js';
import { tell } from './tell.js';

/** The pod or workload to lead with. */
export interface Focus {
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
}

const MOST_OTHERS = 8;
const NOTHING: Subject = { labels: {}, claims: [], containers: [], detailed: false, details: {}, facts: [] };

/** Names the root cause that the sources support. They are one conversation, oldest first. */
export function diagnose(
  sources: Source[],
  { rules = [], focus, gaps = [] }: DiagnoseOptions = {},
): Diagnosis {
  const patterns = rules.flatMap(({ match, clearedBy }) => [
    ...match.map(({ text }) => text),
    ...(clearedBy ? [clearedBy] : []),
  ]);
  const evidence = readEvidence(sources, (text) => patterns.some((pattern) => pattern.test(text)));
  const [only, another] = evidence.subjects;
  if (focus?.isPod && only && !only.name && !another) {
    only.name = focus.name;
    only.namespace ??= focus.namespace;
  }
  const allRules = [...rules, ...RULES];
  const judgeAll = (withChat: boolean): Verdict[] =>
    evidence.subjects.map((subject) => judge(subject, allRules, rules, withChat));

  let verdicts = judgeAll(false);
  // One bare word such as "OOMKilled" in a sentence is a guess. An error has a colon or a quote in it.
  const hasEvidence =
    evidence.recognised ||
    verdicts.some(({ findings }) =>
      findings.some(
        ({ fact }) =>
          /[:"[]|\w \d|^\S+$/.test(fact.text) || fact.text.length > 60 || findings[0]?.depth === 'cause',
      ),
    );
  if (!evidence.recognised && verdicts.every(({ findings }) => findings.length === 0))
    verdicts = judgeAll(true);

  const chat = evidence.subjects.flatMap(({ facts }) =>
    facts.filter(({ kind }) => kind === 'chat').flatMap(({ text }) => text.split(/[^\w-]+/)),
  );
  const [lead = judge(NOTHING, [], [], false), ...rest] = inOrder(verdicts, focus, new Set(chat));
  const told = tell(lead, evidence);
  const alike = rest.filter((other) => isAlike(other, lead)).length;
  return {
    ...told,
    notes: [
      ...told.notes,
      ...(alike > 0 ? [`The same goes for ${counted(alike, 'other pod')}.`] : []),
      ...[...evidence.gaps, ...gaps].map(safe),
    ],
    others: othersOf(lead, rest, evidence),
    hasEvidence,
  };
}

/** The one that was asked about comes first, and then the one in the deepest trouble. */
function inOrder(verdicts: Verdict[], focus: Focus | undefined, mentioned: Set<string>): Verdict[] {
  const keys = ({ subject, status, findings: [best] }: Verdict): number[] => {
    const { name = '', namespace } = subject;
    const inNamespace = (focus?.namespace ?? namespace) === (namespace ?? focus?.namespace);
    const isFocus =
      focus &&
      inNamespace &&
      subject.kind !== 'Node' &&
      [name, subject.owner?.name, workloadOf(subject)?.name].includes(focus.name);
    const isTroubled =
      best !== undefined ||
      (subject.ready === false && isPod(subject)) ||
      (subject.status === 'Pending' && isPod(subject));
    const isEmpty = status === 'unknown' && !isTroubled;
    return [
      Number(
        !(isFocus && isPod(subject) && name === focus.name) &&
          !(isPod(subject) && name.includes('-') && mentioned.has(name)),
      ),
      Number(!isFocus),
      isEmpty ? 4 : ['failing', 'unknown', 'recovered', 'healthy'].indexOf(status),
      // A node's or a claim's trouble leads only when no pod has a reason of its own.
      Number(best?.depth === 'symptom'),
      Number(subject.kind === 'Node' || subject.kind === 'PersistentVolumeClaim'),
      DEPTHS.indexOf(best?.depth ?? 'symptom'),
      Number(!isPod(subject)),
      Number(!subject.detailed),
      Number(!subject.name),
    ];
  };
  return verdicts
    .map((verdict) => ({ verdict, keys: keys(verdict) }))
    .sort((a, b) => a.keys.map((key, index) => key - (b.keys[index] ?? 0)).find(Boolean) ?? 0)
    .map(({ verdict }) => verdict);
}

function isAlike(other: Verdict, lead: Verdict): boolean {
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

function othersOf(lead: Verdict, rest: Verdict[], evidence: Evidence): SideFinding[] {
  const explained = lead.findings[0]?.rule.beats ?? [];
  const runnersUp = lead.findings
    .slice(1)
    .filter(({ depth, proof, rule }) => DEPTHS.indexOf(depth) < 2 && !proof && !explained.includes(rule.id))
    // The scheduler's newest message replaces its older ones.
    .filter(({ reporter }) => reporter !== 'scheduler' || lead.findings[0]?.reporter !== reporter);
  const addsNothing = (other: Verdict): boolean =>
    isAlike(other, lead) ||
    (other.findings[0]?.depth === 'symptom' && areSiblings([other.subject, lead.subject]));
  const ailing = rest.filter((other) => other.status === 'failing' && !addsNothing(other));
  return [
    ...runnersUp.slice(0, 3).map((finding) => tell(lead, evidence, finding)),
    ...ailing.slice(0, MOST_OTHERS).map((other) => tell(other, evidence)),
  ]
    .slice(0, MOST_OTHERS)
    .map(({ about, cause, status, title, evidence: quotes }) => ({
      about,
      cause,
      status,
      title,
      evidence: quotes.slice(0, 1),
    }));
}
