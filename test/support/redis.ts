import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { Redis } from 'ioredis';
import { describeWith, onPath } from './needs.js';
import { scratchDir } from './scratch.js';

const SERVER = process.env.REDIS_SERVER ?? 'redis-server';

export const describeRedis = describeWith('redis-server on PATH', onPath(SERVER));

/** Below the range that the kernel hands out, so that nothing takes it while a server restarts. */
export async function freePort() {
  for (;;) {
    const port = 10_000 + Math.floor(Math.random() * 20_000);
    const server = createServer().listen(port, '127.0.0.1');
    if (await once(server, 'listening').catch(() => false)) {
      await new Promise((resolve) => server.close(resolve));
      return port;
    }
  }
}

/** A private Redis on loopback, set up as the manual says. */
export async function startRedis(extraArgs = []) {
  const port = await freePort();
  const args = [
    '--bind',
    '127.0.0.1',
    '--port',
    `${port}`,
    '--dir',
    scratchDir(),
    '--save',
    '',
    '--appendonly',
    'yes',
  ];
  let child;
  const redis = {
    port,
    url: `redis://127.0.0.1:${port}`,
    start: () =>
      new Promise((resolve, reject) => {
        let output = '';
        child = spawn(SERVER, [...args, ...extraArgs], { stdio: ['ignore', 'pipe', 'inherit'] });
        child.on('exit', () => reject(new Error(`Redis ended:\n${output}`)));
        child.stdout.on('data', (data) => /ready to accept/i.test((output += data)) && resolve());
      }),
    signal: (name) => child.kill(name),
    async stop() {
      if (child.kill('SIGKILL')) await once(child, 'exit');
    },
    async use(work) {
      const client = new Redis(port, '127.0.0.1');
      return Promise.resolve(work(client)).finally(() => client.disconnect());
    },
  };
  await redis.start();
  return redis;
}
