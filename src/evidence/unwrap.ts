import { isEventRow } from './event-rows.js';
import { hasLogPrefix } from './log-line.js';
import { anyOf } from './patterns.js';
import { readPrompt } from './prompt.js';

const NARROWEST = 40;
const WIDEST = 320;

/** Beginnings that only a line of its own has. */
const OWN_LINE = anyOf(
  /^\s*(?:- )?(?:"[\w./-]+": |[A-Z][\w-]*(?: [A-Z][A-Za-z]*){0,2}:(?: {2}|$)|[}\]],?$)/,
  /^\s{2,}\S|^(?:Normal|Warning|NAME(?:SPACE)?) /,
  /^(?:[a-z]\w*\.){1,9}[A-Z]\w+: |^[A-Z]\w*(?:Error|Exception): |^[A-Z][A-Z\d]{3,}: /,
  /^(?:Caused by: |at [\w.$<]+[.(]|Traceback |panic: |\[signal |goroutine \d)/,
  /^(?:[a-z][a-z\d./-]+ +){1,2}\d+\/\d+ +[A-Z\d]/,
);

const WHOLE_POD_ROW = /\s\d+\/\d+\s+[A-Z]\S+\s+\d.{0,40}\s(?:\d+[smhdy]){1,2}\s*$/;

/** Rejoins lines that a terminal or a mail client broke. A joined line leaves blank lines behind it. */
export function unwrap(lines: string[]): string[] {
  const width = wrapWidth(lines);
  if (width === undefined) return lines;
  const breaks = lines.flatMap((line, index) => (isBroken(line, lines[index + 1], width) ? [index] : []));
  const midWord = cutsMidWord(
    breaks.map((index) => lines[index]?.length ?? 0),
    width,
  );
  if (breaks.length < 2 && !runsOn(lines[(breaks[0] ?? 0) + 1] ?? '', midWord)) return lines;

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

/** The longest line of any text looks broken, so one break alone needs a sentence that runs on. */
function runsOn(tail: string, midWord: boolean): boolean {
  return midWord ? !/^[A-Z][A-Za-z]+:? /.test(tail) : /^[a-z"]/.test(tail);
}

/** A terminal cuts at the very column, even inside a word. An editor cuts at the space before it. */
function cutsMidWord(brokenLengths: number[], width: number): boolean {
  const exact = brokenLengths.filter((length) => length === width).length;
  const isUsualWidth = width % 10 === 0 || width % 12 === 0;
  return exact >= brokenLengths.length * 0.7 && (exact > 1 || isUsualWidth);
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
  if ((line.length < width && readPrompt(line)) || WHOLE_POD_ROW.test(line)) return false;
  const startsAfresh =
    OWN_LINE.test(next) || hasLogPrefix(next) || isEventRow(next.trim()) || readPrompt(next);
  return !startsAfresh && !areAlike(line, next);
}

/** Rows of a table, and a line that repeats, are equally long without having been wrapped. */
function areAlike(line: string, next: string): boolean {
  const opening = (text: string): string => text.slice(0, 12).replace(/\d/g, '0');
  const columns = (text: string): number[] => [...text.matchAll(/(?<=\s\s)\S/g)].map(({ index }) => index);
  const above = columns(line);
  return opening(line) === opening(next) || columns(next).filter((start) => above.includes(start)).length > 1;
}
