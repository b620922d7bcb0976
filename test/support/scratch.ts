import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from '@jest/globals';

const made = [];
afterAll(() => made.forEach((dir) => rmSync(dir, { recursive: true, force: true, maxRetries: 3 })));

/** An empty folder that is removed after the suite. */
export function scratchDir() {
  made.push(mkdtempSync(join(tmpdir(), 'podmedic-test-')));
  return made.at(-1);
}

export function scratchFile(name, content) {
  const path = join(scratchDir(), name);
  writeFileSync(path, content);
  return path;
}
