import { EventEmitter } from 'node:events';
import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { PGlite, types } from '@electric-sql/pglite';
import { runMigrations, type PgPool, type PgQueryResult } from 'bullmq';

export interface Database {
  /** The face of a `pg.Pool`, for BullMQ's Postgres backend. */
  pool: PgPool;
  /** PGlite is one session, so all work takes its turn. */
  inTurn: <T>(work: (db: PGlite) => Promise<T>) => Promise<T>;
}

export async function openDatabase(dir: string): Promise<Database> {
  const db = await PGlite.create(dir, { parsers: { [types.INT8]: String } }); // As `pg` gives it.
  let last: Promise<unknown> = Promise.resolve();

  function inTurn<T>(work: (db: PGlite) => Promise<T>): Promise<T> {
    // PGlite is synchronous underneath: without the yield, timers and sockets starve.
    const result = last.then(() => yieldToEventLoop()).then(() => work(db));
    last = result.catch(() => undefined);
    return result;
  }

  const query = <Row>(text: string, params: readonly unknown[] = []): Promise<PgQueryResult<Row>> =>
    inTurn(async () => {
      const result = params.length > 0 ? await db.query(text, [...params]) : (await db.exec(text)).at(-1);
      const rows = (result?.rows ?? []) as Row[];
      return { rows, rowCount: rows.length || (result?.affectedRows ?? 0) };
    });

  const connect: PgPool['connect'] = () => {
    const client = new EventEmitter();
    const release = db.onNotification((channel, payload) =>
      client.emit('notification', { channel, payload }),
    );
    return Promise.resolve(Object.assign(client, { query, release }));
  };

  await runMigrations({ query }, 'bullmq');
  await query('SET search_path TO bullmq');
  const end = (): Promise<void> => inTurn(() => db.close());
  return { pool: Object.assign(new EventEmitter().setMaxListeners(0), { query, connect, end }), inTurn };
}
