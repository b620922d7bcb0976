import { isEventRow } from './event-rows.js';
import { hasLogPrefix } from './log-line.js';
import { readPrompt } from './prompt.js';

const NARROWEST = 40;
const WIDEST = 320;
const FIELD =
  /^\s*(?:- )?(?:"[\w./-]+": |[A-Z][\w-]*(?: [A-Z][A-Za-z]*){0,2}:(?: {2}|$)|[}\]],?$)|^\s{2,}\S|^(?:(?:Normal|Warning) |NAME(?:SPACE)? |Caused by: |at [\w.$<]+[.(]|Traceback |panic: |goroutine \d|[a-z][a-z\d./-]+ +\d+\/\d+ )/;

/** Rejoins lines that a terminal or a mail client broke. A joined line leaves blank lines behind it. */
export function unwrap(lines: string[]): string[] {
  const width = wrapWidth(lines);
  if (width === undefined) return lines;
  const breaks = lines.flatMap((line, index) => (isBroken(line, lines[index + 1], width) ? [index] : []));
  // A terminal cuts at the very column, even inside a word. An editor cuts at the space before it.
  const exact = breaks.filter((index) => lines[index]?.length === width).length;
  const midWord = exact >= breaks.length * 0.7 && (exact > 1 || width % 10 === 0 || width % 12 === 0);
  if (!midWord && breaks.length < 2 && !/^[a-z"]/.test(lines[(breaks[0] ?? 0) + 1] ?? '')) return lines;

  const joined = [...lines];
  for (const index of breaks.reverse()) {
    const head = lines[index] ?? '';
    const tail = joined[index + 1] ?? '';
    if (midWord && head.length < width - 1) continue;
    const cutWord = head.length === width && (midWord || !head.trim().includes(' '));
    joined[index] = cutWord ? head + tail : `${head.trimEnd()} ${tail.trimStart()}`;
    joined[index + 1] = '';
  }
  return joined;
}

/** The longest line's length, or a length at which many lines stop although a stray one is longer. */
function wrapWidth(lines: string[]): number | undefined {
  const lengths = lines.map((line) => line.length).sort((a, b) => b - a);
  const shared = lengths.slice(0, 3).find((length, index) => lengths[index + 2] === length);
  const width = shared ?? lengths[0] ?? 0;
  return width >= NARROWEST && width <= WIDEST ? width : undefined;
}

function isBroken(line: string, next: string | undefined, width: number): boolean {
  if (!next?.trim() || line.length > width || line.trim() === '') return false;
  const nextWord = /^ ?\S*/.exec(next)?.[0] ?? '';
  if (line.length + 1 + nextWord.length <= width) return false;
  if (line.length < width && readPrompt(line)) return false;
  return !(FIELD.test(next) || hasLogPrefix(next) || isEventRow(next.trim()) || readPrompt(next));
}
