import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { readInput, unreadable } from '../cli/read-input.js';
import type { RuleFile, TeamRule } from '../rules/custom/custom-rules.js';

/** Reads files, and the YAML files directly inside folders, in name order. */
export async function readRuleFiles(paths: string[]): Promise<RuleFile[]> {
  const names = (await Promise.all(paths.map(filesAt))).flat();
  return Promise.all([...new Set(names)].map(async (name) => ({ name, text: await readInput(name) })));
}

export async function loadTeamRules(paths: string[] = []): Promise<TeamRule[]> {
  if (paths.length === 0) return [];
  // The parser brings yaml, zod and re2js, which take longer to load than a diagnosis takes.
  const { parseRuleFiles } = await import('../rules/custom/custom-rules.js');
  return parseRuleFiles(await readRuleFiles(paths));
}

async function filesAt(path: string): Promise<string[]> {
  try {
    if (!(await stat(path)).isDirectory()) return [path];
    const names = (await readdir(path)).filter((name) => /^[^.].*\.ya?ml$/i.test(name));
    return names.sort().map((name) => join(path, name));
  } catch (error) {
    throw unreadable(path, error);
  }
}
