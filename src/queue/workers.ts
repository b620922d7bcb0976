import { DelayedError, Worker, type Job as QueuedJob } from 'bullmq';
import { Later, type Enqueue, type Job } from '../service/jobs.js';
import type { QueueHome } from '../store/store.js';
import { QUEUE_NAMES, unwrap, type Envelope } from './queues.js';

export interface WorkerHooks {
  handle: (job: Job) => Promise<void>;
  enqueue: Enqueue;
  onFailure: (job: Job | undefined, error: Error, forGood: boolean) => void;
}

// A dead worker's job is taken over once its lock has lapsed and the next check has noticed.
const TAKEOVER = { lockDuration: 6000, lockRenewTime: 1500, stalledInterval: 2000, maxStalledCount: 5 };
const CONCURRENCY = 32;

export async function startWorkers(home: QueueHome, hooks: WorkerHooks): Promise<{ close(): Promise<void> }> {
  const run = async (queued: QueuedJob<Envelope>, token?: string): Promise<void> => {
    try {
      await hooks.handle(unwrap(queued.data));
    } catch (error) {
      if (!(error instanceof Later)) throw error;
      // A rate-limited backlog comes back spread out, with the busiest askers last.
      const spread = Math.random() * Math.min(queued.priority, 60) * error.waitMs * 0.5;
      await queued.moveToDelayed(Date.now() + error.waitMs + Math.min(spread, 30_000), token);
      throw new DelayedError();
    }
  };

  // Also fires for a job that killed its worker too often, which `run` never gets to see fail.
  const failed = async (queued: QueuedJob<Envelope> | undefined, error: Error): Promise<void> => {
    const job = queued && unwrap(queued.data);
    const forGood = queued?.finishedOn !== undefined;
    hooks.onFailure(job, error, forGood);
    if (forGood && (job?.type === 'ask' || job?.type === 'click'))
      await hooks.enqueue({ type: 'give-up', id: job.id, job });
  };
  const report = (error: Error): void => hooks.onFailure(undefined, error, false);

  const options = { ...(await home.consumer()), ...TAKEOVER, concurrency: CONCURRENCY };
  const workers = QUEUE_NAMES.map((name) =>
    new Worker<Envelope>(name, run, options, home.backend as undefined)
      .on('failed', (queued, error) => void failed(queued, error).catch(report))
      .on('error', report),
  );
  await Promise.all(workers.map((worker) => worker.waitUntilReady()));
  return {
    async close() {
      await Promise.all(workers.map((worker) => worker.close()));
    },
  };
}
