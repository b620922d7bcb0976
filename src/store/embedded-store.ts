import { existsSync } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Transaction } from '@electric-sql/pglite';
import { createPostgresBackend, type BackendFactory } from 'bullmq';
import { DiskFullError, freeBytesIn, neededToStart, type FreeBytes } from './disk-space.js';
import { claimFolder } from './folder-owner.js';
import { openDatabase, type Database } from './pglite-pool.js';
import { LOGS, type Change, type QueueConnection, type Store } from './store.js';

const PAGE = 500;

const SCHEMA = `
  CREATE SCHEMA IF NOT EXISTS podmedic;
  CREATE TABLE IF NOT EXISTS podmedic.record (key text PRIMARY KEY, value text NOT NULL, expires float8 NOT NULL);
  CREATE TABLE IF NOT EXISTS podmedic.log (id bigserial PRIMARY KEY, name text NOT NULL, at float8 NOT NULL, value text NOT NULL);
  CREATE TABLE IF NOT EXISTS podmedic.timer (id text PRIMARY KEY, at float8 NOT NULL);`;

type Session = Pick<Transaction, 'query'>;

/** Records and BullMQ's jobs, on an in-process Postgres. One process at a time owns the folder. */
export async function openEmbeddedStore(dataDir: string, freeBytes = freeBytesIn(dataDir)): Promise<Store> {
  await mkdir(dataDir, { recursive: true, mode: 0o700 });
  if (freeBytes() < neededToStart(dataDir))
    throw new DiskFullError(dataDir, freeBytes(), neededToStart(dataDir));
  const owner = await claimFolder(dataDir);
  const database = await openOrCreate(join(dataDir, 'db'), freeBytes);
  const { pool, inTurn, readInTurn } = database;
  await pool.query(SCHEMA);
  const connection = { connection: pool } as unknown as QueueConnection;

  const store: Store = {
    read: (key) => inTurn((db) => read(db, key)),
    list: (key) => inTurn((db) => list(db, key)),
    commit: (change) => inTurn((db) => db.transaction((transaction) => commit(transaction, change))),
    count: (keys, windowMs) => inTurn((db) => count(db, keys, windowMs)),
    async due(now) {
      const sql = 'SELECT id FROM podmedic.timer WHERE at <= $1 ORDER BY at LIMIT $2';
      return (await inTurn((db) => db.query<{ id: string }>(sql, [now, PAGE]))).rows.map((row) => row.id);
    },
    async *entries(log) {
      const sql = 'SELECT id, value FROM podmedic.log WHERE name = $1 AND id > $2 ORDER BY id LIMIT $3';
      for (let after = '0'; ;) {
        const { rows } = await readInTurn((db) =>
          db.query<{ id: string; value: string }>(sql, [log, after, PAGE]),
        );
        for (const row of rows) {
          after = row.id;
          yield row.value;
        }
        if (rows.length < PAGE) return;
      }
    },
    async prune(before) {
      await pool.query('DELETE FROM podmedic.record WHERE expires <= $1', [Date.now()]);
      for (const log of LOGS) {
        await pool.query('DELETE FROM podmedic.log WHERE name = $1 AND at < $2', [log, before[log]]);
      }
      // BullMQ's Postgres backend trims neither of these. Nothing here listens to queue events.
      await pool.query('DELETE FROM bullmq.event');
      await pool.query('DELETE FROM bullmq.dedup WHERE expire_at_ms < $1', [Date.now()]);
      // PGlite has no background workers to reclaim dead rows or recycle its write-ahead log.
      await pool.query('VACUUM');
      await pool.query('CHECKPOINT');
    },
    async probe() {
      await inTurn((db) => db.query('SELECT 1'));
    },
    async close() {
      await pool.end();
      await owner.release();
    },
    queues: {
      producer: connection,
      consumer: () => Promise.resolve(connection),
      backend: createPostgresBackend as unknown as BackendFactory,
    },
  };
  owner.share(store);
  return store;
}

// A first start that is cut short must not leave half a database behind.
async function openOrCreate(dir: string, freeBytes: FreeBytes): Promise<Database> {
  if (!existsSync(dir)) {
    const draft = `${dir}.new`;
    await rm(draft, { recursive: true, force: true });
    await (await openDatabase(draft, freeBytes)).pool.end();
    await rename(draft, dir);
  }
  return openDatabase(dir, freeBytes);
}

async function read(db: Session, key: string): Promise<string | undefined> {
  const sql = 'SELECT value FROM podmedic.record WHERE key = $1 AND expires > $2';
  return (await db.query<{ value: string }>(sql, [key, Date.now()])).rows[0]?.value;
}

async function list(db: Session, key: string): Promise<string[]> {
  return JSON.parse((await read(db, key)) ?? '[]') as string[];
}

async function put(db: Session, key: string, value: string, ttlMs: number): Promise<void> {
  await db.query(
    'INSERT INTO podmedic.record VALUES ($1, $2, $3) ON CONFLICT (key) DO UPDATE SET value = $2, expires = $3',
    [key, value, Date.now() + ttlMs],
  );
}

async function count(db: Session, keys: string[], windowMs: number): Promise<number[]> {
  const totals = [];
  for (const key of keys) {
    const total = Number((await read(db, key)) ?? 0) + 1;
    if (total === 1) await put(db, key, '1', windowMs);
    else await db.query('UPDATE podmedic.record SET value = $2 WHERE key = $1', [key, String(total)]);
    totals.push(total);
  }
  return totals;
}

async function commit(
  db: Session,
  { writes = [], expectEmpty = [], pushes = [], appends = [], timer }: Change,
): Promise<boolean> {
  for (const { key, expect } of writes) {
    if (expect !== undefined && ((await read(db, key)) ?? null) !== expect) return false;
  }
  for (const key of expectEmpty) if ((await read(db, key)) !== undefined) return false;
  for (const { key, value, ttlMs } of writes) await put(db, key, value, ttlMs);
  for (const { key, value, keep, ttlMs } of pushes) {
    await put(db, key, JSON.stringify([value, ...(await list(db, key))].slice(0, keep)), ttlMs);
  }
  for (const { log, value } of appends) {
    await db.query('INSERT INTO podmedic.log (name, at, value) VALUES ($1, $2, $3)', [
      log,
      Date.now(),
      value,
    ]);
  }
  if (timer) {
    await db.query('DELETE FROM podmedic.timer WHERE id = $1', [timer.id]);
    if (timer.at !== null) await db.query('INSERT INTO podmedic.timer VALUES ($1, $2)', [timer.id, timer.at]);
  }
  return true;
}
