import type { Cluster } from '../cluster/cluster.js';
import type { Config } from '../config/config-schema.js';
import type { Store } from '../store/store.js';
import type { Chat } from './chat/chat.js';
import type { Enqueue } from './jobs.js';
import type { PasteReader } from './input/paste-reader.js';
import type { Records } from './records.js';

/** Fields are ids, counts and cause ids, never text that someone wrote. */
export interface Log extends Record<'info' | 'warn' | 'error', (fields: object, message: string) => void> {
  child(fields: object): Log;
}

export interface Metrics {
  replied: (seconds: number) => void;
  diagnosed: (cause: string, status: string, cannotTell: boolean) => void;
  corrected: (cause: string) => void;
  fixEnded: (kind: string, outcome: string) => void;
  slackFailed: (method: string, code: string) => void;
  clusterFailed: (cluster: string, fault: string) => void;
  jobFailed: (type: string) => void;
}

/** Everything that the service depends on. */
export interface Context {
  config: Config;
  store: Store;
  records: Records;
  chat: Chat;
  clusters: Cluster[];
  pasteReader: PasteReader;
  enqueue: Enqueue;
  log: Log;
  metrics: Metrics;
}
