import type { Level, Tone } from '../model.js';
import type { Line } from '../text/lines.js';
import { hasLogPrefix, isChat, levelOf } from './line.js';
import { messageOf } from './message.js';
import {
  chainsTracebacks,
  isCauseLine,
  isExceptionLine,
  isStackFrame,
  opensTraceback,
  placeOf,
} from './stack-trace.js';
import { isTracedCommand, soundsLikeTrouble, toneOf } from './tone.js';

/** A line with its continuation: a stack trace, a chain of causes, or lines of detail. */
export interface ParsedRecord {
  level?: Level;
  tone: Tone;
  prefixed: boolean;
  /** The lines that say something. Frames, quoted code and help text are not among them. */
  lines: Line[];
  /** The innermost error. Absent while a traceback has yet to name one. */
  root?: Line;
  hasTrace: boolean;
  lastFrame?: Line;
  /** Where in the app's own code it was raised. */
  place?: string;
  code?: string;
  /** Python is printing frames, and the indent of the last, whose code comes next. */
  traceback?: { frameIndent?: number };
}

const MOST_LINES = 40;
const MOST_DETAILS = 12;
const HELP_TEXT = /^(?:-\w, )?--?[a-z][\w.-]{0,60}(?:[ =]\S{1,40})?(?: {2}|\t|$)/;
/** A line of the settings that an app lists as it starts. */
const SETTING = /^[a-z][\w-]{0,60}(?:\.[\w-]{1,60}){1,12} = /;
const PROPERTY = /^(?:[\w'"[\]]{1,40}: |[{}\]])/;
const ASSIGNMENT = /^(?:export )?[A-Z_][A-Z\d_]{0,80}=/;
/** Node prints an error's fields below its trace, and one may be `severity: 'FATAL'`. */
const QUOTED_PROPERTY = /^[a-z]\w{0,40}: '/;
const LIST_BELOW = /\d validation errors? for /;
const POSTGRES_DETAIL = /\d\]:? (?:\S+ ){0,6}(?:(STATEMENT|QUERY)|DETAIL|HINT|CONTEXT): /;
/** .NET puts its message below the logger's name, and Rust below the place of the panic. */
const MESSAGE_BELOW = /^\w{4}: \S+\[\d+\]$|panicked at \S+:$/;

export function openRecord(line: Line): ParsedRecord {
  const { text } = line;
  if (isTracedCommand(text))
    return { tone: 'plain', prefixed: false, lines: [line], root: line, hasTrace: false };
  const prefixed = hasLogPrefix(text);
  const level = levelOf(text);
  if (opensTraceback(text) || (!prefixed && isStackFrame(text))) {
    const record: ParsedRecord = { level: 'error', tone: 'trouble', prefixed, lines: [], hasTrace: true };
    if (opensTraceback(text)) record.traceback = {};
    else addFrame(record, line);
    return record;
  }
  const isThrown = !prefixed && level !== 'fatal' && (isExceptionLine(text) || isCauseLine(text));
  const shown = isThrown ? 'error' : level;
  return {
    level: shown,
    tone: toneOf(text, shown, prefixed),
    prefixed,
    lines: [line],
    root: line,
    hasTrace: false,
  };
}

/** Adds the line to the record, unless it starts one of its own. */
export function extend(record: ParsedRecord, line: Line): boolean {
  const { text } = line;
  if (hasLogPrefix(text)) return record.tone === 'trouble' && extendPrefixed(record, line);
  if (isStackFrame(text)) return mayHaveTrace(record, text) && addFrame(record, line);
  if (record.traceback) return extendTraceback(record, record.traceback, line);
  if (HELP_TEXT.test(text) || (record.level === 'info' && SETTING.test(text))) return true;
  const last = record.lines.at(-1)?.text ?? '';
  if (record.lines.length === 1 && MESSAGE_BELOW.test(last)) {
    record.tone = toneOf(text, record.level, true);
    return add(record, line, true);
  }
  const isError = record.level === 'error' || record.level === 'fatal';
  if (chainsTracebacks(text) || (opensTraceback(text) && isError && record.prefixed && !record.hasTrace)) {
    record.traceback = {};
    return true;
  }
  if (isCauseLine(text)) return (isError || record.hasTrace) && add(record, line, !/^\[sig|^Supp/.test(text));
  if (opensTraceback(text)) return false;
  if (isExceptionLine(text)) return isAnnounced(record, text) && add(record, line, true);
  if (!isError || record.lines.length > MOST_DETAILS || isChat(text)) return false;
  if (levelOf(text)) return record.hasTrace && QUOTED_PROPERTY.test(text);
  const isDetail =
    !record.hasTrace ||
    record.root === record.lines.at(-1) ||
    PROPERTY.test(text) ||
    LIST_BELOW.test(record.root?.text ?? '');
  return (
    isDetail &&
    !/ready|success/.test(toneOf(text, undefined, false)) &&
    add(record, line, /^(?:Caused by|Description):$/.test(last))
  );
}

/** Python's frames come before their error, so they are no part of the line above them. */
function mayHaveTrace({ level, hasTrace, tone, lines: [head] }: ParsedRecord, frame: string): boolean {
  if (hasTrace || !head) return true;
  return frame.startsWith('File "')
    ? level !== undefined && tone === 'trouble'
    : level !== undefined || !(isChat(head.text) || ASSIGNMENT.test(head.text));
}

/** A logger prints the exception that it was given below its own line. */
function isAnnounced({ level, prefixed, hasTrace, lines, tone }: ParsedRecord, exception: string): boolean {
  if (hasTrace || (!prefixed && !level)) return false;
  if (level === 'error' || level === 'fatal') return true;
  const isJava = /^[a-z]+\.[a-z]/.test(exception);
  const head = lines[0]?.text ?? '';
  return isJava && (tone === 'trouble' || soundsLikeTrouble(head) || /\b(?:DEBUG|TRACE)\b/.test(head));
}

/** Some loggers put their prefix on each line of a record. */
function extendPrefixed(record: ParsedRecord, line: Line): boolean {
  const message = line.text.length < 400 ? messageOf(line.text) : '';
  if (isStackFrame(message) && !message.startsWith('File'))
    return addFrame(record, { ...line, text: message });
  const detail = POSTGRES_DETAIL.exec(line.text.slice(0, 160));
  return detail !== null && (detail[1] !== undefined || add(record, line, false));
}

function extendTraceback(record: ParsedRecord, traceback: { frameIndent?: number }, line: Line): boolean {
  const { text, indent } = line;
  const { frameIndent } = traceback;
  traceback.frameIndent = undefined;
  // A paste may have lost its indentation, so code is also known by not naming an exception.
  const isCode =
    frameIndent !== undefined &&
    (indent > frameIndent || (frameIndent === 0 && !/^[\w.]+(?:: |$)|^Segm|^Killed/.test(text)));
  if (opensTraceback(text)) return true;
  if (isCode && !text.startsWith('raise ')) {
    record.code = text;
    return true;
  }
  // A `raise` names the error only in a paste that ends there.
  if (record.lines.at(-1)?.text.startsWith('raise ')) record.lines.pop();
  if (text.startsWith('raise ')) return add(record, line, true);
  if (
    !/^[\w.]{1,200}(?::|$)/.test(text) &&
    (indent > 0 || /^[)\]}]|[(=]/.test(text)) &&
    !text.startsWith('Segm')
  )
    return true;
  record.traceback = undefined;
  return add(record, line, true);
}

function addFrame(record: ParsedRecord, line: Line): true {
  const { text, indent } = line;
  record.lastFrame = line;
  const isPython = text.startsWith('File "');
  // Python lists the innermost frame last, and the others list it first.
  if (isPython) record.place = placeOf(text) ?? record.place;
  else record.place ??= placeOf(text);
  if (isPython) record.traceback = { frameIndent: indent };
  record.hasTrace = true;
  if (!record.level || (isPython && record.level !== 'fatal'))
    Object.assign(record, { level: 'error', tone: 'trouble' });
  return true;
}

function add(record: ParsedRecord, line: Line, isRoot: boolean): true {
  if (record.lines.length >= MOST_LINES) record.lines.pop();
  record.lines.push(line);
  if (isRoot) record.root = line;
  return true;
}
