import type { Line } from '../../text/lines.js';
import { fieldOf } from '../describe-fields.js';

/** A described object's fields, apart from its kind and metadata. */
export type Fields<T> = Omit<T, 'kind' | 'metadata'>;

/** The value of the first field with this label. `<none>` and `<unset>` are no value. */
export function valueIn(lines: Line[], label: string): string | undefined {
  const line = lines[indexOfField(lines, label)];
  return line && shown(line.text.slice(label.length + 1).trim());
}

function indexOfField(lines: Line[], label: string): number {
  return lines.findIndex(
    ({ text }) => text.length > label.length && text.charAt(label.length) === ':' && text.startsWith(label),
  );
}

export function shown(value: string | undefined): string | undefined {
  return value === undefined || /^(?:<\w+>)?$/.test(value) ? undefined : value;
}

/** A field's value and the lines below it, up to the next label. Undefined if there is no such field. */
export function listIn(lines: Line[], label: string): string[] | undefined {
  const block = blockIn(lines, label, { test: (text) => /^[A-Z]/.test(text) && !!fieldOf(text) });
  const first = valueIn(lines, label);
  return block && [...(first ? [first] : []), ...block.map(({ text }) => text)];
}

/** The lines between a label and the first line that ends its block. Indentation is often lost, so it is not used. */
export function blockIn(
  lines: Line[],
  label: string,
  end: { test(text: string): boolean },
): Line[] | undefined {
  const start = indexOfField(lines, label);
  if (start < 0) return undefined;
  const rest = lines.slice(start + 1);
  const length = rest.findIndex(({ text }) => end.test(text));
  return length < 0 ? rest : rest.slice(0, length);
}

/** Cuts lines into groups, each of which starts with a line that opens one. */
export function groupsIn(lines: Line[], opens: (line: Line, index: number) => boolean): Line[][] {
  const groups: Line[][] = [];
  lines.forEach((line, index) => (opens(line, index) ? groups.push([line]) : groups.at(-1)?.push(line)));
  return groups;
}

/** Reads lines of `key: value`. */
export function mapOf(entries: string[] = []): Record<string, string> {
  const fields = entries.map(fieldOf).filter((field) => field !== undefined);
  return Object.fromEntries(fields.map(({ key, value }) => [key, value]));
}

export function numberOf(text: string | undefined): number | undefined {
  return text && /^\d{1,9}$/.test(text) ? Number(text) : undefined;
}

/** A port is a number or a name. */
export function portOf(text: string): number | string {
  return numberOf(text) ?? text;
}

interface Condition {
  type: string;
  status: string;
  reason?: string;
  message?: string;
}

/** A node's rows have two dates before the reason. */
const CONDITION_ROW =
  /^([A-Za-z][\w./-]*)\s+(True|False|Unknown)(?:\s+(?:\w{3}, \d\d \w{3} \d{4} [\d:]{8} \S+\s+){0,2}(\S+)(?:\s+(.*))?)?$/;

export function conditionsIn(lines: Line[]): Condition[] {
  return (blockIn(lines, 'Conditions', /^[A-Z][\w ]{1,30}:/) ?? []).flatMap(({ text }) => {
    const [, type, status = '', reason, message] = CONDITION_ROW.exec(text) ?? [];
    return type ? [{ type, status, reason, message }] : [];
  });
}
