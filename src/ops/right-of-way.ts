import { setTimeout as sleep } from 'node:timers/promises';

const FEW = 10;
const LONGEST_WAIT_MS = 1000;
const POLL_MS = 25;

/** Lets urgent work go first while there is much of it, without ever starving the rest. */
export class RightOfWay {
  private urgent = 0;

  async take<T>(work: () => Promise<T>): Promise<T> {
    this.urgent++;
    try {
      return await work();
    } finally {
      this.urgent--;
    }
  }

  async give(): Promise<void> {
    for (let waited = 0; this.urgent > FEW && waited < LONGEST_WAIT_MS; waited += POLL_MS)
      await sleep(POLL_MS);
  }
}
