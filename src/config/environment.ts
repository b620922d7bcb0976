import { readFileSync, statSync } from 'node:fs';

export type Environment = Record<string, string | undefined>;

/** The process's variables, over those of a `.env` file in the working directory. */
export async function loadEnvironment(): Promise<Environment> {
  // In a Python project, `.env` may be a folder.
  if (!statSync('.env', { throwIfNoEntry: false })?.isFile()) return { ...process.env };
  // Node's own `parseEnv` takes a line of spaces, or one with no `=`, as the start of the next name.
  const { default: dotenv } = await import('dotenv');
  const { decodeText } = await import('../evidence/text/decode.js');
  return { ...dotenv.parse(decodeText(readFileSync('.env'))), ...process.env };
}
