import { readFileSync, statSync } from 'node:fs';
import { parseEnv } from 'node:util';

export type Environment = Record<string, string | undefined>;

/** The process's variables, over those of a `.env` file in the working directory. */
export function loadEnvironment(): Environment {
  // In a Python project, `.env` may be a folder.
  const isFile = statSync('.env', { throwIfNoEntry: false })?.isFile();
  return { ...(isFile && parseEnv(readFileSync('.env', 'utf8'))), ...process.env };
}
