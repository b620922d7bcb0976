import { Cluster, Redis, type RedisOptions } from 'ioredis';

export type RedisClient = Redis | Cluster;

/** Fails at once while Redis is down, and in time when it is frozen, so that Slack is left to redeliver. */
export const IMPATIENT = {
  enableOfflineQueue: false,
  commandTimeout: 10_000,
  maxRetriesPerRequest: 0,
} satisfies RedisOptions;

/** BullMQ's workers wait out an outage. */
export const PATIENT = { maxRetriesPerRequest: null } satisfies RedisOptions;

const reconnectDelay = (attempt: number): number => Math.min(attempt * 100, 1000);

/** Connects to a single server or, when the server says that it is part of one, to its cluster. */
export async function connectRedis(url: string, options: RedisOptions, waitMs: number): Promise<RedisClient> {
  const server = new Redis(url, {
    ...options,
    retryStrategy: reconnectDelay,
    // After a failover, the same address leads to the new primary.
    reconnectOnError: (error) => error.message.startsWith('READONLY'),
  });
  await whenReady(server, url, waitMs);
  if (!(await server.info('cluster')).includes('cluster_enabled:1')) return server;

  const { host, port, username, password, tls } = server.options;
  server.disconnect();
  const cluster = new Cluster([{ host, port }], {
    enableOfflineQueue: options.enableOfflineQueue ?? true,
    clusterRetryStrategy: reconnectDelay,
    // A certificate names the host, so the host must not be swapped for its address.
    dnsLookup: (name, done) => done(null, name),
    redisOptions: { username, password, tls, commandTimeout: options.commandTimeout },
  });
  await whenReady(cluster, url, waitMs);
  return cluster;
}

function whenReady(client: RedisClient, url: string, waitMs: number): Promise<void> {
  return new Promise((resolve, reject) => {
    let reason = 'no answer';
    let ready = false;
    const giveUp = (): void => {
      clearTimeout(timer);
      client.disconnect();
      reject(new Error(`Redis at ${new URL(url).host} (REDIS_URL) cannot be used: ${reason}`));
    };
    const timer = setTimeout(giveUp, waitMs);
    // The listener stays: later failures surface in the commands that they fail.
    client.on('error', (error: NodeJS.ErrnoException) => {
      reason = error.message || (error.code ?? reason);
      if (!ready && /^(WRONGPASS|NOAUTH|NOPERM)/.test(reason)) giveUp();
    });
    client.once('ready', () => {
      ready = true;
      clearTimeout(timer);
      resolve();
    });
  });
}
