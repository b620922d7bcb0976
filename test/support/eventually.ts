import { setTimeout as sleep } from 'node:timers/promises';

/** Retries until `look` returns something truthy without throwing, and gives that. */
export async function eventually(look, { seconds = 40, every = 50 } = {}) {
  const deadline = Date.now() + seconds * 1000;
  for (;;) {
    let failure = new Error(`Never came true: ${look}`);
    try {
      const seen = await look();
      if (seen) return seen;
    } catch (error) {
      failure = error;
    }
    if (Date.now() > deadline) throw failure;
    await sleep(every);
  }
}
