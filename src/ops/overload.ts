import { availableParallelism } from 'node:os';
import { performance } from 'node:perf_hooks';

const WINDOW_MS = 200;
const BUSY_SHARE = 0.9;

/** Says whether the event loop has lately had no rest, on a machine with another core to share its work. */
export function watchOverload(): () => boolean {
  const hasSpareCore = availableParallelism() > 1;
  let windowStart = performance.eventLoopUtilization();
  let isBusy = false;
  return () => {
    const { active, idle, utilization } = performance.eventLoopUtilization(windowStart);
    if (active + idle >= WINDOW_MS) {
      windowStart = performance.eventLoopUtilization();
      isBusy = utilization > BUSY_SHARE;
    }
    return hasSpareCore && isBusy;
  };
}
