import type { Prose } from '../diagnosis/diagnosis.js';
import { podSpecPath, valueAt } from './fields.js';
import {
  containersOf,
  desiredPods,
  templateOf,
  title,
  type Container,
  type LimitRange,
  type Pod,
  type Quota,
} from './objects.js';
import { NotCalledFor, Refusal, type Plan } from './plan.js';
import { isLive, statusesOf, wasOomKilled } from './pod-state.js';
import { MEBIBYTE, parseQuantity, showMebibytes } from './quantity.js';
import { requireEditable, rollOut } from './replacement.js';
import { toPlan, type Situation } from './situation.js';

/** Doubling a very small limit seldom gets an application through its start. */
const SMALLEST_WISH = 128 * MEBIBYTE;
/** Less than this much more is not worth a rollout. */
const SMALLEST_GAIN = 1.1;

export interface MemoryFacts {
  ceiling: string;
  quotas: Quota[];
  limitRanges: LimitRange[];
}

interface Bound {
  bytes: number;
  source: Prose;
}

export function planMemoryLimit(situation: Situation, facts: MemoryFacts): Plan {
  const { workload, pod } = situation;
  const killed = pod ? statusesOf(pod).filter(wasOomKilled) : [];
  const name = killed.find((status) => status.name === situation.container)?.name ?? killed[0]?.name;
  const running = containersOf(pod).find((container) => container.name === name);
  if (!pod || !running) throw new NotCalledFor('No container was killed for want of memory.');
  requireEditable(workload);

  const template = templateOf(workload);
  const declared = containersOf(template).find((container) => container.name === name);
  const container = `\`${running.name}\``;
  if (!declared)
    throw new Refusal(`Container ${container} is injected, so its limit is not in the template.`);
  const limit = memoryOf(running, 'limits');
  if (!limit) throw new Refusal(`Container ${container} has no memory limit to raise: its node ran short.`);
  if (memoryOf(declared, 'limits') > limit) {
    throw new Refusal(`${title(workload)} already has a higher limit than this pod was given.`);
  }

  // With no request of its own, a container requests its limit.
  const requestFollows = !memoryOf(declared, 'requests');
  const wish = Math.max(2 * limit, limit + SMALLEST_WISH);
  const [tightest] = [
    { bytes: parseQuantity(facts.ceiling) ?? 0, source: `the configured ceiling of ${facts.ceiling}` },
    ...rangeBounds(facts.limitRanges, pod, running, requestFollows),
    ...quotaBounds(facts.quotas, situation, pod, running, requestFollows),
  ]
    .filter((bound) => bound.bytes < wish)
    .sort((a, b) => a.bytes - b.bytes);
  const mebibytes = Math.floor((tightest?.bytes ?? wish) / MEBIBYTE);
  const before = running.resources?.limits?.memory ?? '';
  if (tightest && mebibytes * MEBIBYTE < limit * SMALLEST_GAIN) {
    throw new Refusal(
      `The memory limit of ${container} is ${before}, and ${tightest.source} leaves no room for more.`,
    );
  }

  const after = showMebibytes(mebibytes);
  const list = template?.spec?.containers.includes(declared) ? 'containers' : 'initContainers';
  const path = [...podSpecPath(workload), list, running.name, 'resources', 'limits', 'memory'];
  const route = rollOut(situation, { path, before: valueAt(workload, path), after });
  return toPlan('memory-limit', situation, {
    ...route,
    summary: `Raise the memory limit of container ${container} in ${title(workload)} from ${before} to ${after}.`,
    warnings: [
      ...(tightest ? [`That is as much as ${tightest.source} allows.`] : []),
      ...(requestFollows ? [`The container sets no memory request, so it will request ${after} too.`] : []),
      ...(route.warnings ?? []),
    ],
  });
}

type Side = 'limits' | 'requests';

function memoryOf(container: Container, side: Side): number {
  return parseQuantity(container.resources?.[side]?.memory) ?? 0;
}

/** Init containers are counted in full, which errs on the safe side. */
function podMemory(pod: Pod, side: Side): number {
  return containersOf(pod).reduce((sum, container) => sum + memoryOf(container, side), 0);
}

function rangeBounds(ranges: LimitRange[], pod: Pod, container: Container, requestFollows: boolean): Bound[] {
  const others = (side: Side): number => podMemory(pod, side) - memoryOf(container, side);
  return ranges.flatMap((range) =>
    (range.spec?.limits ?? []).flatMap(({ type, max, maxLimitRequestRatio }) => {
      if (type !== 'Container' && type !== 'Pod') return [];
      const request = type === 'Pod' ? podMemory(pod, 'requests') : memoryOf(container, 'requests');
      const ratio = requestFollows ? undefined : parseQuantity(maxLimitRequestRatio?.memory);
      const most = Math.min(parseQuantity(max?.memory) ?? Infinity, ratio ? ratio * request : Infinity);
      return [{ bytes: most - (type === 'Pod' ? others('limits') : 0), source: title(range) }];
    }),
  );
}

function quotaBounds(
  quotas: Quota[],
  { workload, pods }: Situation,
  pod: Pod,
  container: Container,
  requestFollows: boolean,
): Bound[] {
  const replicas = Math.max(1, desiredPods(workload));
  const { type, rollingUpdate } = workload.spec?.strategy ?? {};
  const surges = type === 'RollingUpdate' && !/^0%?$/.test(String(rollingUpdate?.maxSurge));
  // A rolling update starts a pod before it stops one, and absent pods are not in the quota's use yet.
  const extraPods = Math.max(0, replicas + Number(surges) - pods.filter(isLive).length);
  const counted: [string, Side][] = [['limits.memory', 'limits']];
  if (requestFollows) counted.push(['requests.memory', 'requests'], ['memory', 'requests']);

  return quotas
    .filter((quota) => covers(quota, pod))
    .flatMap((quota) =>
      counted.map(([resource, side]) => {
        const hard = parseQuantity(quota.spec?.hard?.[resource]) ?? Infinity;
        const free =
          hard - (parseQuantity(quota.status?.used?.[resource]) ?? 0) - extraPods * podMemory(pod, side);
        return { bytes: memoryOf(container, side) + free / replicas, source: title(quota) };
      }),
    );
}

function covers({ spec }: Quota, pod: Pod): boolean {
  const { activeDeadlineSeconds, priorityClassName = '' } = pod.spec ?? {};
  const excluded = ['BestEffort', activeDeadlineSeconds === undefined ? 'Terminating' : 'NotTerminating'];
  return (
    !spec?.scopes?.some((scope) => excluded.includes(scope)) &&
    (spec?.scopeSelector?.matchExpressions ?? []).every(({ scopeName, operator, values }) =>
      scopeName === 'PriorityClass' && values
        ? values.includes(priorityClassName) === (operator === 'In')
        : !excluded.includes(scopeName),
    )
  );
}
