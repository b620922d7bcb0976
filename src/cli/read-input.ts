import { createReadStream } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { InputError, MAX_INPUT_BYTES, tooLarge } from '../evidence/source.js';
import { decodeText } from '../evidence/text/decode.js';
import { readableText, withoutNul } from '../evidence/text/normalise.js';
import { unpackFile } from '../files/unpack.js';

const REASONS: Record<string, string> = {
  ENOENT: 'no such file or folder',
  EISDIR: 'is a folder, not a file',
  EACCES: 'permission denied',
  ENOTDIR: 'no such file or folder',
};

/** The text of a rule file or a file of labels. */
export async function readInput(path: string): Promise<string> {
  try {
    return withoutNul(decodeText(await readBytes(path)));
  } catch (error) {
    throw unreadable(path, error);
  }
}

/** Output to diagnose, from a file or from standard input for `-`. It may be gzipped, or a screenshot. */
export async function readPasteFile(path: string): Promise<{ text: string; isPicture: boolean }> {
  const { content, isPicture } = await unpackFile(await readBytes(path));
  return { text: readableText(decodeText(content)), isPicture };
}

/** What is too large is refused before it is loaded. */
async function readBytes(path: string): Promise<Buffer> {
  const file = path === '-' ? undefined : await stat(path);
  if (file && file.size > MAX_INPUT_BYTES) throw tooLarge();
  if (file?.isFile()) return readFile(path);
  const stream = file ? createReadStream(path) : process.stdin;
  const chunks: Buffer[] = [];
  let size = 0;
  // Pipes have no size to ask for, so the limit is also kept while reading.
  for await (const chunk of stream as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > MAX_INPUT_BYTES) throw tooLarge();
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export function unreadable(name: string, error: unknown): InputError {
  const { code = '', message } = error as NodeJS.ErrnoException;
  return new InputError(`${name === '-' ? 'standard input' : name}: ${REASONS[code] ?? message}`);
}
