import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { broken, fine, risky, type Checkup } from '../../cli/checkup.js';
import type { StoreSettings } from '../../config/settings.js';
import { connectRedis, IMPATIENT } from '../../store/redis-connection.js';

export function checkStore({ redisUrl, dataDir }: StoreSettings): Promise<Checkup[]> | Checkup[] {
  return redisUrl ? checkRedis(redisUrl) : [checkFolder(resolve(dataDir))];
}

function checkFolder(dir: string): Checkup {
  let nearest = dir;
  while (!existsSync(nearest)) nearest = dirname(nearest);
  try {
    accessSync(nearest, constants.W_OK);
    if (statSync(nearest).isDirectory())
      return fine(`Embedded, in ${dir}. Set REDIS_URL to run more than one process.`);
  } catch {
    // Reported below.
  }
  return broken(
    `${nearest} is not a folder that can be written to. Set PODMEDIC_DATA_DIR to one, or set REDIS_URL.`,
  );
}

async function checkRedis(url: string): Promise<Checkup[]> {
  const redis = await connectRedis(url, IMPATIENT, 3000);
  // INFO, because managed services forbid CONFIG GET.
  const info = await redis.info().finally(() => redis.disconnect());
  const field = (name: string): string | undefined => new RegExp(`^${name}:(\\S+)`, 'm').exec(info)?.[1];

  const version = field('redis_version') ?? 'unknown';
  const policy = field('maxmemory_policy') ?? 'noeviction';
  return [
    version.localeCompare('6.2', 'en', { numeric: true }) < 0
      ? broken(`Redis ${version} is too old. Upgrade to 6.2 or later, or to Valkey.`)
      : fine(`Redis ${version} answers at ${new URL(url).host}.`),
    policy === 'noeviction'
      ? fine('It never evicts keys.')
      : broken(
          `Redis evicts keys (${policy}), which loses jobs and records. Set maxmemory-policy noeviction.`,
        ),
    field('aof_enabled') === '1'
      ? fine('It keeps an append-only file.')
      : risky('A restart of Redis loses recent jobs and audit entries. Set appendonly yes.'),
  ];
}
