import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { eventually } from '../support/eventually.js';

/** Runs `podmedic demo` until `stop`, which gives its exit code. */
export async function startDemo({ main = 'dist/main.js', args = [], ...options } = {}) {
  const child = spawn(process.execPath, [main, 'demo', ...args], {
    stdio: ['ignore', 'pipe', 'inherit'],
    ...options,
  });
  const exited = once(child, 'exit');
  let output = '';
  child.stdout.on('data', (chunk) => (output += chunk));
  const stop = async () => (child.kill('SIGINT'), (await exited)[0]);
  try {
    const url = await eventually(() => /Open (http\S+)/.exec(output)?.[1], { seconds: 100 });
    return { url, stop };
  } catch {
    await stop();
    throw new Error(`The demo did not start. It printed: ${output}`);
  }
}
