import { Worker } from 'node:worker_threads';
import type { RuleFile } from '../rules/custom/custom-rules.js';
import type { PasteRequest, PasteResult } from './input/diagnose-pastes.js';

const HEAP_MB = 400;
// This file and the bundle's chunks both lie two folders below the package's root.
const ENTRY = new URL('../../dist/service/input/worker.js', import.meta.url);

/** A worker thread that diagnoses pastes, in the order in which it gets them. */
export class ReaderThread {
  hasEnded = false;
  private readonly worker: Worker;
  private readonly waiting: { resolve: (result: PasteResult) => void; reject: (error: Error) => void }[] = [];

  constructor(ruleFiles: RuleFile[]) {
    this.worker = new Worker(ENTRY, {
      workerData: ruleFiles,
      resourceLimits: { maxOldGenerationSizeMb: HEAP_MB },
    })
      .on('message', (result: PasteResult) => this.waiting.shift()?.resolve(result))
      .on('error', (error) => this.end(error));
  }

  get hasWork(): boolean {
    return this.waiting.length > 0;
  }

  read(request: PasteRequest): Promise<PasteResult> {
    this.worker.postMessage(request);
    return new Promise((resolve, reject) => this.waiting.push({ resolve, reject }));
  }

  end(error = new Error('The thread was stopped.')): void {
    this.hasEnded = true;
    for (const { reject } of this.waiting.splice(0)) reject(error);
    void this.worker.terminate();
  }
}
