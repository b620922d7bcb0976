import { connectRedis, IMPATIENT, PATIENT, type RedisClient } from './redis-connection.js';
import { LOGS, type Change, type Store } from './store.js';

// The braces put every key in one slot, which scripts need on Redis Cluster.
const PREFIX = '{podmedic}';
const TIMERS = `${PREFIX}:timers`;
const PROBE = `${PREFIX}:probe`;
const PAGE = 500;
const HEARTBEAT_MS = 5000;

const recordKey = (key: string): string => `${PREFIX}:record:${key}`;
const logKey = (log: string): string => `${PREFIX}:log:${log}`;

// ARGV is a run of commands, each as its length and its words. `EXPECT key [value]` come first.
const COMMIT = `
local at = 1
while at <= #ARGV do
  local last = at + tonumber(ARGV[at])
  if ARGV[at + 1] ~= 'EXPECT' then
    redis.call(unpack(ARGV, at + 1, last))
  elseif last == at + 2 then
    if redis.call('EXISTS', ARGV[last]) == 1 then return 0 end
  elseif redis.call('GET', ARGV[at + 2]) ~= ARGV[last] then
    return 0
  end
  at = last + 1
end
return 1`;

const COUNT = `
local counts = {}
for at, key in ipairs(KEYS) do
  counts[at] = redis.call('INCR', key)
  if counts[at] == 1 then redis.call('PEXPIRE', key, ARGV[1]) end
end
return counts`;

type Word = string | number;
interface Scripts {
  commit(slotKey: string, words: Word[]): Promise<number>;
  count(numberOfKeys: number, keys: string[], windowMs: number): Promise<number[]>;
}

export async function openRedisStore(url: string, waitMs = 15_000): Promise<Store> {
  const redis = (await connectRedis(url, IMPATIENT, waitMs)) as RedisClient & Scripts;
  redis.defineCommand('commit', { numberOfKeys: 1, lua: COMMIT });
  redis.defineCommand('count', { lua: COUNT });
  const clients: RedisClient[] = [redis];
  // Silence shows only while an answer is owed, and an idle gateway would learn of it from a lost request.
  const heartbeat = setInterval(() => void redis.exists(PROBE).catch(() => undefined), HEARTBEAT_MS).unref();

  return {
    read: async (key) => (await redis.get(recordKey(key))) ?? undefined,
    list: (key) => redis.lrange(recordKey(key), 0, -1),
    commit: async (change) => {
      const words: Word[] = [];
      for (const command of commandsFor(change)) words.push(command.length, ...command);
      return (await redis.commit(TIMERS, words)) === 1;
    },
    count: (keys, windowMs) => redis.count(keys.length, keys.map(recordKey), windowMs),
    due: (now) => redis.zrangebyscore(TIMERS, 0, now, 'LIMIT', 0, PAGE),
    async *entries(log) {
      for (let from = '-'; ;) {
        const page = await redis.xrange(logKey(log), from, '+', 'COUNT', PAGE);
        for (const [id, [, value = '']] of page) {
          from = `(${id}`;
          yield value;
        }
        if (page.length < PAGE) return;
      }
    },
    async prune(before) {
      for (const log of LOGS) await redis.xtrim(logKey(log), 'MINID', Math.max(0, Math.floor(before[log])));
    },
    async probe() {
      await redis.set(PROBE, '', 'PX', 1000);
    },
    close() {
      clearInterval(heartbeat);
      for (const client of clients) client.disconnect();
      return Promise.resolve();
    },
    queues: {
      producer: { connection: redis, prefix: PREFIX },
      async consumer() {
        const connection = await connectRedis(url, PATIENT, waitMs);
        clients.push(connection);
        return { connection, prefix: PREFIX };
      },
    },
  };
}

// A full Redis refuses a script only at its first write, so a change is never half made.
function commandsFor({ writes = [], expectEmpty = [], pushes = [], appends = [], timer }: Change): Word[][] {
  const commands: Word[][] = expectEmpty.map((key) => ['EXPECT', recordKey(key)]);
  for (const { key, expect } of writes) {
    if (expect !== undefined) commands.push(['EXPECT', recordKey(key), ...(expect === null ? [] : [expect])]);
  }
  for (const { key, value, ttlMs } of writes) {
    commands.push(['SET', recordKey(key), value, 'PX', Math.ceil(ttlMs)]);
  }
  for (const { key, value, keep, ttlMs } of pushes) {
    const list = recordKey(key);
    commands.push(['LPUSH', list, value], ['LTRIM', list, 0, keep - 1], ['PEXPIRE', list, Math.ceil(ttlMs)]);
  }
  for (const { log, value } of appends) commands.push(['XADD', logKey(log), '*', 'entry', value]);
  if (timer)
    commands.push(timer.at === null ? ['ZREM', TIMERS, timer.id] : ['ZADD', TIMERS, timer.at, timer.id]);
  return commands;
}
