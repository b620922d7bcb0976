import type { About, Diagnosis, Weighing } from '../diagnosis/model.js';
import type { Quote } from '../evidence/source.js';
import { explainBlanks } from '../rules/kubectl/blanks.js';

const STYLES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 };
const STATUS_STYLES = { failing: 'red', recovered: 'green', healthy: 'green', unknown: 'yellow' } as const;
const SHOWN_QUOTES = 3;
/** What `--json` prints. Fields may be added, never changed. */
const PUBLIC_FIELDS = [
  'cause',
  'status',
  'confidence',
  'title',
  'summary',
  'evidence',
  'fixes',
  'about',
  'advice',
  'commands',
  'needsMore',
  'notes',
  'runbook',
  'why',
] as const;

export function renderDiagnosis(diagnosis: Diagnosis, { color }: { color: boolean }): string {
  const paint = (style: keyof typeof STYLES, text: string): string =>
    color ? `\x1b[${STYLES[style]}m${text}\x1b[0m` : text;
  const prose = (text: string): string =>
    color ? inert(text).replace(/`([^`]+)`/g, (_whole, name: string) => paint('cyan', name)) : inert(text);
  const quote = ({ line, text, repeats }: Quote): string => {
    const recurs = repeats ? ` (${[`${repeats.count} times`, repeats.span].filter(Boolean).join(', ')})` : '';
    return `  ${paint('dim', `${line} |`)} ${inert(text)}${paint('dim', recurs)}`;
  };
  const { about, status, cause, title, summary, evidence, advice, runbook } = diagnosis;
  const shown = status !== 'failing' && diagnosis.needsMore ? 'unknown' : status;
  const label = paint(STATUS_STYLES[shown], shown === status ? status.toUpperCase() : 'UNCLEAR');
  const paragraphs = [
    [`${label} ${paint('bold', inert(title))} ${paint('dim', `[${cause}]`)}`, nameOf(about)],
    [prose(summary), ...evidence.slice(0, SHOWN_QUOTES).map(quote)],
    [
      advice && `${paint('bold', diagnosis.needsMore ? 'Next:' : 'Fix:')} ${prose(advice)}`,
      prose(explainBlanks(diagnosis.commands) ?? ''),
      ...diagnosis.commands.map((command) => `  ${inert(command)}`),
      runbook && `Runbook: ${inert(runbook)}`,
    ],
    [
      ...diagnosis.notes.map(prose),
      ...diagnosis.others.map(
        (other) =>
          `Also: ${inert(other.title)}${nameOf(other.about) === nameOf(about) ? '' : ` (${nameOf(other.about)})`}`,
      ),
    ],
    ...(diagnosis.why?.length === 0 ? [['No signature matched.']] : []),
    ...(diagnosis.why ?? []).map((weighing) => weighingLines(weighing, quote)),
  ];
  return `${paragraphs
    .map((lines) => lines.filter(Boolean).join('\n'))
    .filter(Boolean)
    .join('\n\n')}\n`;
}

export function diagnosisJson(source: string, diagnosis: Diagnosis): object {
  const fields = Object.fromEntries(PUBLIC_FIELDS.map((field) => [field, diagnosis[field]]));
  const others = diagnosis.others.map(({ about, cause, status, title }) => ({ about, cause, status, title }));
  return { source, ...fields, others };
}

function weighingLines(weighing: Weighing, show: (quote: Quote) => string): (string | undefined)[] {
  const { subject, cause, outcome, quote, strength, source, pattern, words, kind, object, depth, role } =
    weighing;
  const traits = Object.entries({ kind, object, depth, role }).filter(([, value]) => value);
  return [
    inert(`${cause}${subject ? ` on ${subject}` : ''} ${outcome}`),
    quote && show(quote),
    `  signature: ${strength}${source ? ` (${source})` : ''}${pattern ? ` /${pattern}/` : ''}`,
    words && `  matched: ${inert(words)}`,
    `  ${traits.map((trait) => trait.join(': ')).join(', ')}`,
  ];
}

function nameOf({ namespace, kind, name }: About): string {
  if (!name) return '';
  return inert(`${kind && kind !== 'Pod' ? `${kind} ` : ''}${namespace ? `${namespace}/` : ''}${name}`);
}

/** Pasted text must not be able to drive the terminal. */
function inert(text: string): string {
  return text.replace(/\p{Cc}/gu, ' ');
}
