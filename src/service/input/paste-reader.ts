import { InputError } from '../../evidence/source.js';
import { parseRuleFiles, type RuleFile, type TeamRule } from '../../rules/custom/custom-rules.js';
import { RetryLaterError } from '../jobs.js';
import { diagnosePastes, type PasteRequest, type PasteResult } from './diagnose-pastes.js';
import { ReaderThread } from '../reader-thread.js';

/** More than this is read off the main thread, which has acknowledgements and pings to send. */
export const LARGE_BYTES = 256 * 1024;
const SPARE_IDLE_MS = 10_000;

export interface PasteReader {
  rules: TeamRule[];
  read(request: PasteRequest): Promise<PasteResult>;
  /** Lets one large request at a time into memory, and has the others wait in the queue. */
  withRoomForLarge<T>(work: () => Promise<T>): Promise<T>;
  close(): void;
}

/** While `isOverloaded` holds, as in a burst, small pastes too are read off the main thread, all in one spare thread. */
export function createPasteReader(ruleFiles: RuleFile[], isOverloaded: () => boolean): PasteReader {
  const rules = parseRuleFiles(ruleFiles);
  let roomTaken = false;
  let spare: ReaderThread | undefined;
  const idleTimer = setTimeout(() => spare?.end(), SPARE_IDLE_MS).unref();

  return {
    rules,
    async read(request) {
      const size = request.pastes.reduce((sum, paste) => sum + paste.content.length, 0);
      if (size > LARGE_BYTES) return readLarge(request, ruleFiles);
      if (!spare?.hasWork && !isOverloaded()) return diagnosePastes(request, rules);
      if (!spare || spare.hasEnded) spare = new ReaderThread(ruleFiles);
      idleTimer.refresh();
      // A paste that ends the thread must not fail those that wait behind it.
      return spare.read(request).catch(() => diagnosePastes(request, rules));
    },
    async withRoomForLarge(work) {
      if (roomTaken) throw new RetryLaterError(1000);
      roomTaken = true;
      try {
        return await work();
      } finally {
        roomTaken = false;
      }
    },
    close() {
      clearTimeout(idleTimer);
      spare?.end();
    },
  };
}

async function readLarge(request: PasteRequest, ruleFiles: RuleFile[]): Promise<PasteResult> {
  const thread = new ReaderThread(ruleFiles);
  try {
    return await thread.read(request);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_WORKER_OUT_OF_MEMORY') throw error;
    throw new InputError('That takes more memory to read than I have. Send the part about one pod.');
  } finally {
    thread.end();
  }
}
