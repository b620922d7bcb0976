import { readPrompt } from '../kubectl/command-line.js';
import { anyOf } from '../patterns.js';
import { timeOf, type Entry } from './entry.js';
import { openJsonLine } from './json-export.js';
import { ANY_PREFIX, PREFIXES, type Prefix } from './prefixes.js';
import { originIn } from './record-fields.js';
import { peelUnknownPrefix } from './unknown-prefix.js';

/** Carriers nest, as in a CI job that runs `stern --timestamps`. */
const MOST_LAYERS = 4;
const SAMPLE = 500;

/** What a carrier says for itself. A failed step only repeats that something failed. */
const CARRIERS_OWN_LINE = anyOf(
  /^##\[(?:endgroup|section|debug)\]|^\[Pipeline\] |^section_(?:start|end):\d|^shell: \/\S+ .{0,60}\{0\}$/,
  /^(?:##\[error\]|Error: )(?:Process completed|Bash exited|Script failed) with (?:exit )?code/,
  /^ERROR: (?:Job failed: (?:command terminated with )?|script returned )exit (?:code|status) \d+$|^Finished: [A-Z]+$/,
  /^[+-] (?:\S+ )?\S+ › \S+$|^-- (?:Logs begin|Journal begins|Boot|No entries)/,
  /^ *(?:Autoscroll:O\w+ |Logs\(\S+\)\[|Describe\(\S+\) *$|[Ss]tream closed:? EOF for )/,
);
/** Most lines of a description, which this spares the search for every prefix. */
const BARE_FIELD = /^ *[A-Z][A-Za-z -]*:(?: {2}|$)|^ {13}|^ {2}(?:[A-Z][A-Za-z]+ {3}|Warning {2})/;
const ECHOED_COMMAND = /^(?:##\[group\]Run |\[command\](?:\/\S{0,200}\/)?)(?=kubectl |helm |oc )/;
const TRACED_COMMAND = /^\+{1,3} (?=kubectl |helm |oc )/;
const CI_MARK = /^##\[(?:error|warning|group|command)\]/;

/** Takes every carrier's prefix off the lines that have it, and keeps what the prefix said. */
export function peel(entries: Entry[]): void {
  const open = entries.filter(({ text }) => !BARE_FIELD.test(text));
  for (let layer = 0; layer < MOST_LAYERS; layer++) {
    const prefixes = open.some(({ text }) => ANY_PREFIX.test(text)) ? PREFIXES : [];
    const peeled = [
      ...prefixes.map((prefix) => peelPrefix(open, prefix, entries)),
      ...open.map(openJsonLine),
    ];
    if (!peeled.includes(true) && !peelUnknownPrefix(open)) break;
  }
  for (const entry of open) {
    if (CARRIERS_OWN_LINE.test(entry.text)) entry.text = '';
    else if (/^[#[]/.test(entry.text))
      entry.text = entry.text.replace(ECHOED_COMMAND, '$$ ').replace(CI_MARK, '');
  }
  // A shell's trace is a CI job's prompt, unless it stands in the log of a pod that runs a script.
  const traced = open.filter(({ text, origin }) => !origin && TRACED_COMMAND.test(text));
  if (traced.length === 0 || entries.some(({ text }) => readPrompt(text)?.verb === 'logs')) return;
  for (const entry of traced) entry.text = entry.text.replace(TRACED_COMMAND, '$$ ');
}

function peelPrefix(open: Entry[], { pattern, confirm }: Prefix, entries: Entry[]): boolean {
  const carried = open.filter(({ text }) => pattern.test(text));
  if (carried.length === 0) return false;
  if (confirm) {
    const inside = carried.slice(0, SAMPLE).map(({ text }) => text.replace(pattern, ''));
    const share = carried.length / entries.filter(({ text }) => text).length;
    if (!confirm(inside.filter(Boolean), share)) return false;
  }
  let unfinished: Entry | undefined;
  for (const entry of carried) {
    const match = pattern.exec(entry.text);
    const { time, partial, labels, namespace, pod, container, label } = match?.groups ?? {};
    entry.text = entry.text.slice(match?.[0].length);
    // The innermost time is the nearest to when the line was written.
    entry.time = timeOf(time) ?? entry.time;
    if (pod ?? label) entry.origin = { namespace, pod, container, label };
    if (labels !== undefined) entry.origin = originIn(labelsOf(labels));
    if (unfinished) [unfinished.text, entry.text] = [unfinished.text + entry.text, ''];
    unfinished = partial ? (unfinished ?? entry) : undefined;
  }
  return true;
}

function labelsOf(text: string): [string, string][] {
  return [...text.matchAll(/(\w{1,60})="([^"]*)"/g)].map(([, name = '', value = '']) => [name, value]);
}
