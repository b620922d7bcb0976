import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { isMap, isNode, isScalar, LineCounter, parseDocument, type Document } from 'yaml';
import type { z } from 'zod';
import { decodeText } from '../evidence/decode.js';
import { InputError } from '../evidence/source.js';
import { configSchema, type Config } from './config-schema.js';

/** With no path: no clusters, and the defaults. */
export function loadConfig(path: string | undefined): Config {
  if (path === undefined) return configSchema.parse({});
  let text: string;
  try {
    text = decodeText(readFileSync(path));
  } catch (error) {
    const reason = (error as NodeJS.ErrnoException).code ?? (error as Error).message;
    throw new InputError(`PODMEDIC_CONFIG names ${path}, which cannot be read (${reason}).`);
  }
  return parseConfig(path, text);
}

/** Throws one message with the file and line of every mistake. Rule paths are relative to the file. */
export function parseConfig(fileName: string, text: string): Config {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false, merge: true });
  const at = (offset: number): string => `${fileName}:${lineCounter.linePos(offset).line}`;

  const [syntaxError] = document.errors;
  if (syntaxError) throw new InputError(`${at(syntaxError.pos[0])}: ${syntaxError.message}`);

  const parsed = configSchema.safeParse(valueOf(document, fileName) ?? {});
  if (!parsed.success) {
    const mistakes = parsed.error.issues.map(
      (issue) => `${at(offsetOf(document, issue))}: ${issue.path.join('.') || 'the file'}: ${issue.message}`,
    );
    throw new InputError(mistakes.join('; '));
  }
  return { ...parsed.data, rules: parsed.data.rules.map((path) => resolve(dirname(fileName), path)) };
}

function valueOf(document: Document, fileName: string): unknown {
  try {
    // A key with nothing under it, as when every entry is commented out, counts as absent.
    return document.toJS({ reviver: (_key, value) => value ?? undefined });
  } catch (error) {
    throw new InputError(`${fileName}: ${(error as Error).message}`);
  }
}

/** Where the wrong key or value is, or else the nearest thing around it that exists. */
function offsetOf(document: Document, issue: z.core.$ZodIssue): number {
  for (let depth = issue.path.length; depth >= 0; depth--) {
    const node: unknown = document.getIn(issue.path.slice(0, depth), true);
    if (issue.code === 'unrecognized_keys' && isMap(node)) {
      const key = node.items.map((pair) => pair.key).find((k) => isScalar(k) && k.value === issue.keys[0]);
      if (isNode(key) && key.range) return key.range[0];
    }
    if (isNode(node) && node.range) return node.range[0];
  }
  return 0;
}
