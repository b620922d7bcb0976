import { isEventRow } from '../kubectl/events-table.js';
import { hasLogPrefix, levelOf } from '../logs/line.js';
import { isStackFrame } from '../logs/stack-trace.js';
import { anyOf } from '../patterns.js';
import { readPrompt } from '../kubectl/command-line.js';

const NARROWEST = 64;
const WIDEST = 320;

/** Beginnings that only a line of its own has. */
const OWN_LINE = anyOf(
  /^\s*(?:- )?(?:"[\w./-]+": (?:["{[\d-]|true|false|null|$)|[A-Z][\w-]*(?: [A-Z][A-Za-z]*){0,2}:(?: {2}|$)|[}\]],?$)/,
  /^(?:\s{2,}|\t)\S|^\s*• |^(?:Normal|Warning|NAME(?:SPACE)?) /,
  /^(?:[a-z]\w*\.){1,9}[A-Z]\w+: |^[A-Z]\w*(?:Error|Exception): |^[A-Z][A-Z\d]{3,}: /,
  /^(?:Caused by: |at [\w.$<]+[.(]|Traceback |panic: |fatal error: |Exception in thread |Unhandled exception|\[signal |goroutine \d)/,
  /^(?:Killed|Terminated|(?:Aborted|Segmentation fault|Illegal instruction)(?: \(core dumped\))?)$/,
  /^"(?:GET|HEAD|POST|PUT|PATCH|DELETE) \S+ HTTP\/[\d.]+" \d{3} [A-Z-]|^nginx: \[|^[\w@.-]{1,80}\.service: /,
  /^[*_`]{0,2}(?:[a-z][a-z\d./-]+ +){1,2}\d+\/\d+ +[A-Z\d]|^\w{1,40}\.go:\d+: (?:warning|\[debug\])/,
);

/** A program signs its error, as in `nc: bad address`. */
const SIGNED_ERROR = /^[\w./-]{1,40}: \S/;

const WHOLE_POD_ROW = /\s\d+\/\d+\s+[A-Z]\S+\s+\d.{0,40}\s(?:\d+[smhdy]){1,2}\s*$/;

/** Endings that no whole line has: half a phrase, half a timestamp, or a level with no message. */
const DANGLING = /(?: (?:per|to|for|of|the|in|and|with|from|by|at|on)|[ =]\d{4}-\d\d-\d\d| \[[A-Z]{4,7}\])$/;

/** Rejoins lines that a terminal or a mail client broke. A joined line leaves blank lines behind it. */
export function unwrap(lines: string[]): string[] {
  const isDoubleSpaced = lines.length > 4 && lines.every((line, index) => index % 2 === 0 || line === '');
  if (!isDoubleSpaced) return rejoin(withoutSharedIndent(lines));
  return rejoin(lines.filter((_line, index) => index % 2 === 0)).flatMap((line) => [line, '']);
}

/** An indent that every line shares marks a quotation, and says nothing of where a line begins. */
function withoutSharedIndent(lines: string[]): string[] {
  const margin = lines.find((line) => line.trim())?.search(/\S/);
  const isShared = margin !== undefined && lines.every((line) => [margin, -1].includes(line.search(/\S/)));
  if (isShared) return lines.map((line) => line.trimStart());
  return lines.every((line) => line === '' || line.startsWith('\t'))
    ? lines.map((line) => line.slice(1))
    : lines;
}

function rejoin(lines: string[]): string[] {
  const width = wrapWidth(lines);
  if (width === undefined) return lines;
  const breaks = [...lines.keys()].filter((index) => isBroken(lines[index] ?? '', lines[index + 1], width));
  const midWord = cutsMidWord(
    breaks.map((index) => lines[index] ?? ''),
    width,
  );
  const [first = 0] = breaks;
  if (breaks.length < 2 && !runsOn(lines[first] ?? '', lines[first + 1] ?? '', midWord)) return lines;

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
function runsOn(head: string, tail: string, midWord: boolean): boolean {
  const isInsideQuotes = hasLogPrefix(head) && head.split('"').length % 2 === 0;
  if (DANGLING.test(head) || isInsideQuotes) return true;
  if (!midWord && /[a-z]\.$|\s"[^"\s]{1,100}"$/.test(head.slice(-110))) return false;
  // Joined to a routine line, the error would be lost.
  if (SIGNED_ERROR.test(tail) && levelOf(head) === 'info' && !/[:,]$/.test(head)) return false;
  return midWord ? !/^[A-Z][A-Za-z]+:? /.test(tail) : /^[a-z"]/.test(tail);
}

/** A terminal cuts at the very column, even inside a word. An editor cuts at the space before it. */
function cutsMidWord(broken: string[], width: number): boolean {
  const exact = broken.filter(({ length }) => length === width);
  // A line that repeats is cut at the same place by either.
  const distinct = new Set(exact.map((line) => line.slice(-20))).size;
  return exact.length >= broken.length * 0.7 && (distinct > 2 || isUsualWidth(width));
}

/** The longest line's length, or a length at which many lines stop although a stray one is longer. */
function wrapWidth(lines: string[]): number | undefined {
  const long = lines.filter(({ length }) => length >= NARROWEST).sort((a, b) => b.length - a.length);
  const lengths = long.map(({ length }) => length);
  const isAlone = (length: number, index: number): boolean => (lengths[index - 1] ?? Infinity) > length + 10;
  const shared = lengths
    .slice(0, 3)
    .find((length, index) => lengths[index + 2] === length && isUsualWidth(length) && isAlone(length, index));
  // An editor leaves a long URL whole, however far it sticks out.
  const width = shared ?? long.find((line) => line.includes(' ') || isUsualWidth(line.length))?.length;
  return width !== undefined && width <= WIDEST ? width : undefined;
}

function isUsualWidth(width: number): boolean {
  return width % 10 === 0 || width % 12 === 0;
}

function isBroken(line: string, next: string | undefined, width: number): boolean {
  if (next === undefined || (line.length + next.length < width && !DANGLING.test(line.slice(-12))))
    return false;
  if (!next.trim() || (line.length > width && line.includes(' ')) || line.trim() === '') return false;
  if (DANGLING.test(line.slice(-12)) && !isEventRow(next.trim()) && !next.startsWith('  ')) return true;
  const nextWord = /^ ?\S*/.exec(next)?.[0] ?? '';
  if (line.length + 1 + nextWord.length <= width) return false;
  if (/(?:\?|\w\.{3})$/.test(line) && line.includes(' ') && !isUsualWidth(line.length)) return false;
  if ((!(line.length === width && isUsualWidth(width)) && readPrompt(line)) || WHOLE_POD_ROW.test(line))
    return false;
  // The rest of a command holds no colon before a space, as an error does.
  if (next.includes(': ') && readPrompt(line)) return false;
  // Grafana starts a record with `logger=`. klog quotes that field, and puts it after the message.
  const isRecord = hasLogPrefix(next) && !next.startsWith('logger="');
  const startsAfresh =
    OWN_LINE.test(next) ||
    (isStackFrame(line.trim()) && isStackFrame(next.trim())) ||
    isRecord ||
    isEventRow(next.trim()) ||
    readPrompt(next);
  return !startsAfresh && !areAlike(line, next);
}

/** Rows of a table, and a line that repeats, are equally long without having been wrapped. */
function areAlike(line: string, next: string): boolean {
  const opening = (text: string): string => text.slice(0, 12).replace(/\d/g, '0');
  const columns = (text: string): number[] => [...text.matchAll(/(?<=\s\s)\S/g)].map(({ index }) => index);
  const above = columns(line);
  const aligned = columns(next).filter((start) => above.includes(start));
  const repeats = opening(line) === opening(next) && !/^\\?"/.test(line);
  const tabs = (text: string): number => text.trim().split('\t').length - 1;
  const isTabbedTable = tabs(line) > 1 && tabs(line) === tabs(next);
  return (
    repeats || isTabbedTable || aligned.length > 1 || aligned.some((start) => next.endsWith('    ', start))
  );
}
