import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { lab } from '../support/lab.js';

const run = async (program, args, options) => (await promisify(execFile)(program, args, options)).stdout;

/** Copies a program of this machine into a root folder, with the libraries that it loads. */
async function copyProgram(from, root, name) {
  const options = { dereference: true };
  cpSync(from, join(root, 'usr/local/bin', name), options);
  for (const library of (await run('ldd', [from])).match(/\/\S+(?= \()/g))
    cpSync(library, join(root, library), options);
}

/** What deploy/Dockerfile builds, without a Docker engine: the package, its locked dependencies and Node. */
export async function pushBotImage(scratch, tag) {
  const root = join(scratch, 'bot');
  const app = join(root, 'app');
  mkdirSync(app, { recursive: true });
  const [{ filename }] = JSON.parse(
    await run('npm', ['pack', '--json', '--ignore-scripts', '--pack-destination', scratch]),
  );
  await run('tar', ['-xzf', join(scratch, filename), '--strip-components=1', '-C', app]);
  cpSync('package-lock.json', join(app, 'package-lock.json'));
  await run('npm', [
    'ci',
    '--prefix',
    app,
    '--omit=dev',
    '--ignore-scripts',
    '--prefer-offline',
    '--no-audit',
  ]);
  await copyProgram(process.execPath, root, 'node');
  const entrypoint = JSON.parse(/^ENTRYPOINT (.+)/m.exec(readFileSync('deploy/Dockerfile', 'utf8'))[1]);
  await lab(['push', `podmedic:${tag}`, root, ...entrypoint]);
  return { repository: 'registry.lab.test/podmedic', tag };
}

export async function pushRedisImage(scratch) {
  const root = join(scratch, 'redis');
  await copyProgram((await run('sh', ['-c', 'command -v redis-server'])).trim(), root, 'redis-server');
  return (await lab(['push', 'redis:lab', root])).trim();
}
