import { spawnSync } from 'node:child_process';
import { describe, test } from '@jest/globals';

export const onPath = (program) => spawnSync('sh', ['-c', 'command -v "$0"', program]).status === 0;

/** A `describe` for suites that need more than Node. Without it they skip aloud, or fail in CI. */
export function describeWith(need, available) {
  if (available) return describe;
  return (name, suite) => {
    if (process.env.CI) {
      return test(name, () => {
        throw new Error(`This suite needs ${need}.`);
      });
    }
    process.stderr.write(`SKIPPED "${name}": it needs ${need}.\n`);
    return describe.skip(name, suite);
  };
}
