import type { Collector } from '../collector.js';
import type { Fact, LogRecord, Subject } from '../model.js';
import { quoteOf, type Line } from '../text/lines.js';
import { withTraceBelow } from './embedded-trace.js';
import { clockOf, isChat, levelOf } from './line.js';
import { peerOf } from './peer.js';
import { extend, openRecord, type ParsedRecord } from './records.js';
import { failedStatusOf, isFailedRequest, requestIn } from './requests.js';
import { isCalm, isRoutineRecord, saysAppDidNotDeploy } from './tone.js';
import { WorkCounter } from './work-counter.js';

const WINDOW = 4000;
const OVERLAP = 400;
/** This many lines at each end of a log are parsed whole. Between them, routine lines are only counted. */
const WHOLE_LINES = 500;
const MAX_KEPT = 1600;
const MOST_LINES = 100;
/** A long pause between two repeats counts for less with each repeat that follows. */
const GAP_MEMORY = 0.8;
const NOTABLE =
  /fail|sigkill|signal 9|unable|cannot|ready|listening|connected|established|succe|leader|synced/i;
/** Status codes and servers' ports tell lines apart. Times, addresses and ids do not. */
const NUMBERS = /([ =:][2-5]\d\d\b(?![.:]\d)|(?:(?<=\.\d{1,3}):|(?<=\bport) )\d{4}\b)|\d[\da-f.-]*/g;

export interface LogOrigin {
  subject: Subject;
  container?: string;
  previous: boolean;
  label?: string;
  tool?: LogRecord['tool'];
  isOutput?: boolean;
}

interface Entry {
  record: ParsedRecord;
  count: number;
  order: number;
  first?: string;
  calmBefore: number;
  gap: number;
}

/** Reads one stream, or loose text, into records, and folds those that differ only in their numbers. */
export class LogReader {
  private readonly entries = new Map<string, Entry>();
  private readonly tail: { line: Line; order: number }[] = [];
  private openOrder = 0;
  private isPastHead = false;
  private isUndeployed = false;
  private open?: ParsedRecord;
  private firstDay?: string;
  private spansDays = false;
  private readonly work = new WorkCounter();

  constructor(
    private readonly collector: Collector,
    private readonly origin: LogOrigin,
    private readonly isLog: boolean,
    private readonly wanted?: (text: string) => boolean,
  ) {}

  read(line: Line): void {
    this.tail.push({ line, order: this.collector.nextOrder() });
    if (this.tail.length < 2 * WHOLE_LINES) return;
    for (const older of this.tail.splice(0, WHOLE_LINES)) {
      if (this.isPastHead && this.isRoutine(older.line)) this.skip();
      else this.parse(older.line, older.order);
    }
    this.isPastHead = true;
  }

  close(): void {
    for (const { line, order } of this.tail) this.parse(line, order);
    this.finishRecord();
    const id = this.collector.nextOrder();
    const entries = this.oldestFirst();
    const [lastKey = ''] = entries.at(-1) ?? [];
    if (entries.some(([key]) => isCutFrom(key, lastKey))) entries.pop();
    for (const [, entry] of entries) this.addFacts(entry, id);
  }

  private isRoutine({ text }: Line): boolean {
    return (
      !NOTABLE.test(text) &&
      (levelOf(text) ?? (isRoutineRecord(text) && 'info')) === 'info' &&
      !this.wanted?.(text)
    );
  }

  private skip(): void {
    this.finishRecord();
    this.work.addRoutineLine();
  }

  private parse(line: Line, order: number): void {
    for (const part of withTraceBelow(line)) this.parseLine(part, order);
  }

  private parseLine(whole: Line, order: number): void {
    const line = whole.text.length > WINDOW ? { ...whole, text: whole.text.slice(0, WINDOW) } : whole;
    if (!this.open || !extend(this.open, line)) {
      this.finishRecord();
      this.open = openRecord(line);
      this.openOrder = order;
    }
    const { lines } = this.open;
    // A team's rule may look for a stack frame.
    if (lines.at(-1) !== line && lines.length < MOST_LINES && this.wanted?.(line.text)) lines.push(line);
    for (let start = WINDOW - OVERLAP; line !== whole && start < whole.text.length; start += WINDOW - OVERLAP)
      lines.push({ ...whole, text: whole.text.slice(start, start + WINDOW) });
  }

  private finishRecord(): void {
    const record = this.open;
    this.open = undefined;
    if (record?.lastFrame && !record.root) record.lines.push(record.lastFrame);
    if (!record?.lines[0]) return;
    if (record.prefixed || record.level) this.collector.recognised = true;
    if (this.isEmptyClaim(record, record.lines[0])) record.tone = 'plain';
    this.work.add(record, this.isLog || record.lines[0].time !== undefined);
    this.keep(record);
  }

  /** Good news that shows nothing: a person's word, or the start of a server whose app failed to deploy. */
  private isEmptyClaim(record: ParsedRecord, head: Line): boolean {
    if (!isCalm(record.tone)) {
      this.isUndeployed ||= saysAppDidNotDeploy(head.text);
      return false;
    }
    const isEmpty = this.isUndeployed || this.spokenOrPrinted(record, head).chat;
    if (record.tone === 'ready') this.isUndeployed = false;
    return isEmpty;
  }

  private keep(record: ParsedRecord): void {
    const key = (record.level ?? '') + gistOf(record).replace(NUMBERS, '$1');
    const known = this.entries.get(key);
    const day = dayOf(record);
    if (day && day !== (this.firstDay ??= day)) this.spansDays = true;
    this.entries.set(key, {
      record,
      count: (known?.count ?? 0) + 1,
      order: this.openOrder,
      first: known ? known.first : timeOf(record),
      calmBefore: this.work.lines,
      gap: known ? Math.max(known.gap * GAP_MEMORY, this.work.lines - known.calmBefore) : 0,
    });
    if (this.entries.size > MAX_KEPT) this.thin();
  }

  private addFacts({ record, count, order, first, calmBefore, gap }: Entry, id: number): void {
    const { subject, container, previous, label, tool, isOutput } = this.origin;
    const { level, tone, hasTrace, place } = record;
    const calmLinesAfter = this.work.lines - calmBefore;
    const later = { calmLinesAfter, gap, isIdleAfter: this.work.lastRealWork <= calmBefore };
    const log: LogRecord = {
      id,
      previous,
      label,
      tool,
      isOutput,
      tone,
      hasTrace,
      place,
      code: record.code,
      spansDays: this.spansDays,
      isSkimmed: this.isPastHead,
      ...later,
      lines: [],
    };
    if (record.traceback && !record.root?.text.startsWith('raise ')) log.isCutOff = true;
    const shared = { order, count, container, level, first, last: timeOf(record), log };
    for (const line of record.lines) {
      const { text, chat } = this.spokenOrPrinted(record, line);
      const fact = {
        kind: chat ? 'chat' : 'log',
        text,
        quotes: [quoteOf(line, text)],
        ...shared,
      } satisfies Fact;
      const added = this.collector.add(chat ? this.collector.subject() : subject, fact);
      log.lines.push(added);
      if (line === record.root) log.root = added;
    }
    const peer =
      tone === 'trouble' || tone === 'retry'
        ? peerOf(
            log.lines
              .slice(-MOST_LINES)
              .map(({ text }) => text)
              .reverse(),
          )
        : undefined;
    if (peer) for (const fact of log.lines) fact.peer = peer;
  }

  /** A person's sentence is chat, but an error that they quote in it is not. */
  private spokenOrPrinted({ prefixed, level }: ParsedRecord, line: Line): { text: string; chat: boolean } {
    const { text } = line;
    if (this.isLog || line.time || prefixed || level || !isChat(text)) return { text, chat: false };
    const quoted = /(?:: |["`])(\S.{14,})/.exec(text)?.[1];
    return quoted && !isChat(quoted) ? { text: quoted, chat: false } : { text, chat: true };
  }

  private oldestFirst(): [string, Entry][] {
    return [...this.entries].sort(([, a], [, b]) => a.order - b.order);
  }

  /** Drops the older half, apart from its gravest records. */
  private thin(): void {
    const older = this.oldestFirst().slice(0, MAX_KEPT / 2);
    const spared = new Set(
      (['fatal', 'error'] as const).flatMap((level) =>
        older.filter(([, { record }]) => record.level === level).slice(0, MAX_KEPT / 8),
      ),
    );
    const isWanted = ({ record }: Entry): boolean => record.lines.some(({ text }) => this.wanted?.(text));
    const wanted = older.filter(([, entry]) => isWanted(entry)).slice(-MAX_KEPT / 8);
    for (const pair of older) if (!spared.has(pair) && !wanted.includes(pair)) this.entries.delete(pair[0]);
    this.collector.gaps.add('The log is long and varied, so only its gravest older lines were weighed.');
  }
}

/** A paste that ends inside a word or a quotation has only part of a line that it shows whole further up. */
function isCutFrom(whole: string, part: string): boolean {
  if (whole.length <= part.length || !whole.startsWith(part)) return false;
  return /^\w\w$/.test(whole.slice(part.length - 1, part.length + 1)) || part.split('"').length % 2 === 0;
}

/** Failed requests for one path are one failure, whoever sent them. */
function gistOf({ lines, level, tone }: ParsedRecord): string {
  const text = lines.map((line) => line.text).join('\n');
  return tone === 'trouble' && isFailedRequest({ level, text })
    ? `${requestIn(text) ?? ''} ${failedStatusOf(text) ?? ''}`
    : text;
}

function timeOf({ lines: [line] }: ParsedRecord): string | undefined {
  const stamped = line?.time ? new Date(line.time).toISOString().slice(11, 19) : undefined;
  return clockOf(line?.text ?? '') ?? stamped;
}

const DAY = /\d{4}[-/]\d\d[-/]\d\d|\d\d\/[A-Z][a-z]{2}\/\d{4}|(?<=^[IWEF])\d{4}/;

function dayOf({ lines: [line] }: ParsedRecord): string | undefined {
  return line?.time
    ? new Date(line.time).toISOString().slice(0, 10)
    : DAY.exec(line?.text.slice(0, 60) ?? '')?.[0];
}
