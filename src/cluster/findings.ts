import type { Diagnosis } from '../diagnosis/diagnosis.js';
import type { Source } from '../evidence/source.js';
import {
  desiredPods,
  hasCondition,
  isBatch,
  isFinishedJob,
  newestFirst,
  ownedBy,
  type Family,
  type Pod,
  type Workload,
} from '../fixes/objects.js';
import { hasEnded, isLive, isReady, isWell, symptomOf } from '../fixes/pod-state.js';
import type { Api } from './api.js';
import type { ClusterSettings } from './cluster.js';
import { Dossier } from './dossier.js';
import { LEADS } from './leads.js';

/** An ended pod stays listed long after its workload has replaced it. */
const LEFTOVER_MS = 3600_000;

export type Diagnose = (
  sources: Source[],
  options: { focus?: { namespace?: string; name: string }; gaps?: string[] },
) => Diagnosis;

/** What every operation on one cluster works with. */
export interface Link {
  api: Api;
  settings: ClusterSettings;
  diagnose: Diagnose;
}

/** Pods that show one symptom. With none, it is the lack of pods that needs explaining. */
export type Group = Pod[];

/** What is amiss in a family, going by its objects alone. The largest group comes first. */
export function troubleIn(family: Family, now: number): Group[] {
  const { workload, pods } = family;
  const jobs = isBatch(workload) ? currentJobs(family) : undefined;
  const isFull = pods.filter(isReady).length >= Math.max(1, desiredPods(workload));
  const counts = (pod: Pod): boolean => {
    // A pod that is shutting down within its grace period is doing what it was told, unless it was preempted.
    if (now < Date.parse(pod.metadata.deletionTimestamp ?? '') && pods.some(isLive)) return false;
    return jobs !== undefined || !hasEnded(pod) || !isFull || now - endOf(pod) < LEFTOVER_MS;
  };
  const relevant = jobs
    ? ownedBy(
        jobs.filter((job) => !hasCondition(job, 'Complete')),
        pods,
      )
    : pods;

  const groups = new Map<string, Group>();
  for (const pod of newestFirst(relevant).filter(
    (candidate) => !isWell(candidate, now) && counts(candidate),
  )) {
    const key = `${pod.metadata.ownerReferences?.[0]?.uid ?? ''} ${symptomOf(pod)}`;
    groups.set(key, [...(groups.get(key) ?? []), pod]);
  }
  const lacksPods = jobs
    ? jobs.some((job) => !hasCondition(job, 'Complete') && !job.spec?.suspend && !ownedBy([job], pods).length)
    : hasCondition(workload, 'ReplicaFailure') ||
      (!groups.size && pods.filter(isLive).length < desiredPods(workload));
  return [...[...groups.values()].sort((a, b) => b.length - a.length), ...(lacksPods ? [[]] : [])];
}

/** The pod that speaks for a family with nothing amiss. */
export function spokesPod({ pods }: Family, now: number): Pod | undefined {
  return newestFirst(pods).find((pod) => isWell(pod, now));
}

/** A CronJob is judged by its latest run, and by any that is still going. */
function currentJobs({ workload, children }: Family): Workload[] {
  if (workload.kind === 'Job') return [workload];
  return newestFirst(children).filter((job, at) => at === 0 || !isFinishedJob(job));
}

function endOf({ status, metadata }: Pod): number {
  const times = (status?.conditions ?? []).flatMap(({ lastTransitionTime }) => lastTransitionTime ?? []);
  return Math.max(...[metadata.creationTimestamp, ...times].map((time) => Date.parse(time)));
}

/** Reads the evidence, diagnoses, and does so again if that names anything more to fetch. */
export async function diagnoseLive(
  { api, diagnose }: Link,
  family: Family | Promise<Family>,
  pod: Pod | undefined,
  dossier = new Dossier(api),
): Promise<Diagnosis> {
  const [known] = await Promise.all([family, pod && dossier.addPod(pod)]);
  if (!pod) await addOwners(dossier, known);
  const { namespace, name } = (pod ?? known.workload).metadata;
  const run = (): Diagnosis => diagnose(dossier.sources, { focus: { namespace, name }, gaps: dossier.gaps });

  const first = run();
  const size = dossier.sources.length + dossier.gaps.length;
  const leads = first.leads.filter((lead) => lead !== 'node' || !first.leads.includes('nodes'));
  await Promise.all(leads.map((lead) => LEADS[lead](dossier, known, pod)));
  return dossier.sources.length + dossier.gaps.length > size ? run() : first;
}

/** With no pod, the reason is in the events of whatever should have created one. */
async function addOwners(dossier: Dossier, family: Family): Promise<void> {
  const { workload, children } = family;
  const creators =
    workload.kind === 'CronJob' ? currentJobs(family) : children.filter((child) => desiredPods(child) > 0);
  const owners = [workload, ...newestFirst(creators).slice(0, 3)];
  const events = await Promise.all(owners.map((owner) => dossier.eventsOf(owner)));
  for (const owner of owners) dossier.addObject(owner);
  dossier.addEvents(events.flat());
}
