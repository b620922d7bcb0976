import { readPrompt } from '../kubectl/command-line.js';
import { LARGEST_PASTE, withoutMarkup } from '../text/normalise.js';
import { unwrap } from '../text/unwrap.js';
import { readCsvExport } from './csv-export.js';
import type { Entry, Origin } from './entry.js';
import { isFlattened, unflattened } from './flattened.js';
import { readJsonExport } from './json-export.js';
import { oldestFirst, sortedByTime } from './order.js';
import { peel } from './peel.js';

/** The lines of one container, or those that no carrier gave an origin, oldest first. */
export interface Stream {
  origin?: Origin;
  text: string;
  /** Where each line of `text` stands in the source. Absent when the text is the source itself. */
  positions?: Pick<Entry, 'line' | 'time'>[];
}

const SAMPLE_SIZE = 64 * 1024;

/** Takes off whatever carried the text, so that the inside can be read as if it had come bare. */
export function streamsOf(source: string): Stream[] {
  const text = withoutMarkup(source);
  if (text.length > 2 * SAMPLE_SIZE && isBare(text.slice(0, SAMPLE_SIZE)) && isBare(text.slice(-SAMPLE_SIZE)))
    return [{ text }];
  return split(text);
}

/** Nearly every big log is bare, and is not worth taking apart to find that out. */
function isBare(sample: string): boolean {
  const streams = split(sample);
  return streams.every(({ origin }) => !origin) && streams.map(({ text }) => text).join('\n') === sample;
}

function split(text: string): Stream[] {
  const lines = text.split('\n');
  let entries = entriesOf(lines);
  if (text.length <= LARGEST_PASTE && looksWrapped(entries)) entries = entriesOf(unwrap(lines));
  const isAllStamped = entries.every(({ text, time }) => time !== undefined || !text);
  const streams: Entry[][] = [];
  for (const part of sectionsOf(isAllStamped ? oldestFirst(entries) : entries)
    .flatMap(byOrigin)
    .map(oldestFirst)) {
    const last = streams.at(-1);
    // Bare text stays in one piece, as its width shows how a terminal wrapped it.
    if (last && !last[0]?.origin && !part[0]?.origin) for (const entry of part) last.push(entry);
    else streams.push(part);
  }
  return streams.map((whole) => {
    const positions = whole[0]?.origin ? whole.flatMap(linesOf) : whole;
    return { origin: positions[0]?.origin, text: positions.map(({ text }) => text).join('\n'), positions };
  });
}

function entriesOf(lines: string[]): Entry[] {
  const all = lines.map((text, index) => ({ line: index + 1, text }));
  const exported = readCsvExport(lines) ?? readJsonExport(lines);
  const entries = exported
    ? [...all.slice(0, exported.from), ...sortedByTime(exported.records), ...all.slice(exported.to)]
    : all;
  peel(entries);
  return entries.some(isFlattened) ? entries.flatMap(unflattened) : entries;
}

/** A terminal wraps a line with its prefix, so the pieces must be joined while the prefix still counts. */
function looksWrapped(entries: Entry[]): boolean {
  const isCarried = (entry?: Entry): boolean => (entry?.time ?? entry?.origin) !== undefined;
  return entries.some(
    (entry, index) => entry.text.trim() !== '' && !isCarried(entry) && isCarried(entries[index - 1]),
  );
}

/** An exported message may hold several lines, and colour codes that were escaped until now. */
function linesOf(entry: Entry): Entry[] {
  return withoutMarkup(entry.text.replace(/\r?\n$/, ''))
    .split('\n')
    .map((text) => ({ ...entry, text }));
}

/** Each command starts afresh, so that `logs --previous` and `logs` of one container stay two streams. */
function sectionsOf(entries: Entry[]): Entry[][] {
  const sections: Entry[][] = [[]];
  for (const entry of entries) {
    if (!entry.origin && readPrompt(entry.text.trim())) sections.push([]);
    sections.at(-1)?.push(entry);
  }
  return sections.filter(({ length }) => length > 0);
}

function byOrigin(entries: Entry[]): Entry[][] {
  const lastCarried = entries.findLastIndex(({ origin }) => origin);
  if (lastCarried < 0) return [entries];
  const streams = new Map<string, Entry[]>();
  let above: Origin | undefined;
  for (const [index, entry] of entries.entries()) {
    // A bare line among carried ones is the rest of the line above, which a terminal wrapped.
    entry.origin ??= index < lastCarried ? above : undefined;
    above = entry.origin;
    const { namespace, pod, container, label } = entry.origin ?? {};
    const key = entry.origin ? [namespace, pod ?? label, container].join('/') : '';
    const stream = streams.get(key) ?? [];
    streams.set(key, stream);
    stream.push(entry);
  }
  return [...streams.values()];
}
