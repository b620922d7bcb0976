import type { BackendFactory, QueueOptions } from 'bullmq';

export const LOGS = ['audit', 'cases'] as const;
export type LogName = (typeof LOGS)[number];

export interface Write {
  key: string;
  value: string;
  ttlMs: number;
  /** The value that the key must still hold, or `null` for none. Left out: any. */
  expect?: string | null;
}

/** All of a change is made, or none of it. */
export interface Change {
  writes?: Write[];
  /** Lists that must still be empty. */
  expectEmpty?: string[];
  /** Adds to the front of a list that keeps only its newest `keep` values. */
  pushes?: { key: string; value: string; keep: number; ttlMs: number }[];
  appends?: { log: LogName; value: string }[];
  /** Sets when `due` will return this id, or with `null` that it no longer will. */
  timer?: { id: string; at: number | null };
}

export type QueueConnection = Pick<QueueOptions, 'connection' | 'prefix'>;

/** What BullMQ needs to keep its jobs beside the records. */
export interface QueueHome {
  producer: QueueConnection;
  consumer: () => Promise<QueueConnection>;
  backend?: BackendFactory;
}

export interface AppendLog {
  /** Oldest first. */
  entries(log: LogName): AsyncIterable<string>;
  close(): Promise<void>;
}

export interface Store extends AppendLog {
  read(key: string): Promise<string | undefined>;
  /** Newest first. */
  list(key: string): Promise<string[]>;
  /** False when an `expect` did not hold. */
  commit(change: Change): Promise<boolean>;
  /** Counts this call under each key, and gives each total since that key's window opened. */
  count(keys: string[], windowMs: number): Promise<number[]>;
  due(now: number): Promise<string[]>;
  /** Drops each log's entries from before the given time, and frees what has expired. */
  prune(before: Record<LogName, number>): Promise<void>;
  /** Rejects unless the store takes writes. */
  probe(): Promise<void>;
  queues: QueueHome;
}
