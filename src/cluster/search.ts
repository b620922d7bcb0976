import { controllerOf, type ApiObject } from '../fixes/objects.js';
import { isNamespaceName, isObjectName, looksLikePodName } from '../reference/names.js';
import type { Reference, TargetKind } from '../reference/reference.js';
import { nearness, wouldName } from '../reference/similar.js';
import type { Api } from './api.js';
import { ClusterError, type Match, type Scope } from './cluster.js';
import { targetOf } from './family.js';
import { hasFault, unless } from './faults.js';
import { Reach } from './reach.js';

const TOP_KINDS = ['Deployment', 'StatefulSet', 'DaemonSet', 'CronJob', 'Job'] as const;
const APP_LABELS = ['app.kubernetes.io/name', 'app', 'k8s-app'];

/** Looks in ever wider circles, and stops at the first that holds anything. */
export async function search(api: Api, reference: Reference, scope: Scope): Promise<Match[]> {
  const { namespace, kind, name, guessed } = reference;
  const reach = new Reach(api, scope);
  const as = (how: Match['how'], objects: ApiObject[]): Match[] =>
    objects.map((object) => ({ target: targetOf(api.cluster, object), how }));

  if (name === undefined || kind === 'Namespace') {
    const wanted = name ?? namespace ?? '';
    if (await hasNamespace(api, wanted, scope, !guessed)) {
      return [
        {
          target: { cluster: api.cluster, namespace: wanted, kind: 'Namespace', name: wanted },
          how: 'exact',
        },
      ];
    }
    return as('near', nearest(wanted, (await reach.namespaces()) ?? []));
  }
  if (!isObjectName(name)) return [];

  if (namespace === undefined || (isNamespaceName(namespace) && scope.includes(namespace))) {
    const list = (listed: TargetKind, query = {}): Promise<ApiObject[]> =>
      namespace === undefined ? reach.list(listed, query) : api.listMetadata(listed, namespace, query);
    const named = async (wanted: TargetKind): Promise<ApiObject[]> => {
      if (namespace === undefined) return list(wanted, { fieldSelector: `metadata.name=${name}` });
      const object = await api.find(wanted, namespace, name);
      return object ? [object] : [];
    };
    for (const kinds of roundsFor(name, kind)) {
      const exact = await across(kinds, named);
      if (exact.length) return as('exact', exact);
    }
    if (namespace === undefined && !kind && (await hasNamespace(api, name, scope, false))) {
      return search(api, { namespace: name, guessed }, scope);
    }

    const workloads = (await unless(across(TOP_KINDS, list), 'forbidden'))?.filter(isTop) ?? [];
    const parents = kind && !['Pod', 'Job', 'ReplicaSet'].includes(kind) ? [] : parentsOf(name, workloads);
    if (parents.length) return as('replaced', parents);
    const apps = workloads.filter(({ metadata }) =>
      APP_LABELS.some((label) => metadata.labels?.[label] === name),
    );
    if (apps.length && !kind) return as('exact', apps);

    const pods = namespace === undefined ? [] : ((await unless(list('Pod'), 'forbidden')) ?? []);
    const near = nearest(name, [
      ...workloads,
      ...pods.filter((pod) => looksLikePodName(name) || !controllerOf(pod)),
    ]);
    const isSameName = near[0]?.metadata.name === name;
    if (namespace === undefined || isSameName) return as('near', near);
    const elsewhere = await inOtherNamespaces(reach, name, near.length > 0);
    return as('near', [...elsewhere, ...near]);
  }
  return as('near', await inOtherNamespaces(reach, name, false));
}

/** Nearly every question names a pod or a top owner, and the name's shape tells which to try first. */
function roundsFor(name: string, kind: TargetKind | undefined): (readonly TargetKind[])[] {
  if (kind) return [[kind]];
  return looksLikePodName(name)
    ? [['Pod'], [...TOP_KINDS, 'ReplicaSet']]
    : [[...TOP_KINDS, 'Pod'], ['ReplicaSet']];
}

/** A kind that may not be read is left out, unless that goes for every kind that matters. */
async function across(
  kinds: readonly TargetKind[],
  read: (kind: TargetKind) => Promise<ApiObject[]>,
): Promise<ApiObject[]> {
  const results = await Promise.allSettled(kinds.map(read));
  const errors = results.flatMap((result) => (result.status === 'rejected' ? [result.reason as Error] : []));
  const allForbidden =
    errors.length === kinds.length &&
    (kinds.length === 1 ? kinds[0] !== 'ReplicaSet' : kinds.at(-1) !== 'ReplicaSet');
  const fatal =
    errors.find((error) => !hasFault(error, 'forbidden')) ?? (allForbidden ? errors.at(-1) : undefined);
  if (fatal) throw fatal;
  return results.flatMap((result) => (result.status === 'fulfilled' ? result.value : []));
}

/** `loudly`: a namespace that may not be read is an error, where it would otherwise count as absent. */
async function hasNamespace(api: Api, name: string, scope: Scope, loudly: boolean): Promise<boolean> {
  if (!isNamespaceName(name) || !scope.includes(name)) return false;
  try {
    return (await api.find('Namespace', undefined, name)) !== undefined;
  } catch (error) {
    if (!hasFault(error, 'forbidden')) throw error;
  }
  // Under a Role the namespace itself cannot be read, but its pods can.
  const pods = api.json<{ items: unknown[] }>(
    'list',
    { kind: 'Pod', namespace: name },
    { query: { limit: 1 } },
  );
  return loudly ? Boolean(await pods) : Boolean((await unless(pods, 'forbidden'))?.items.length);
}

async function inOtherNamespaces(reach: Reach, name: string, sameNameOnly: boolean): Promise<ApiObject[]> {
  try {
    const byName = { fieldSelector: `metadata.name=${name}` };
    const found = await across([...TOP_KINDS, 'Pod'], (kind) =>
      reach.list(kind, kind === 'Pod' ? byName : {}),
    );
    const same = found.filter(({ metadata }) => metadata.name === name);
    if (same.length || sameNameOnly) return same;
    const workloads = found.filter(isTop);
    const parents = parentsOf(name, workloads);
    return parents.length ? parents : nearest(name, workloads);
  } catch (error) {
    if (error instanceof ClusterError && !error.transient) return [];
    throw error;
  }
}

function isTop(object: ApiObject): boolean {
  return controllerOf(object)?.kind !== 'CronJob';
}

/** The workloads that would have made an object of this name. `web-api` has a better claim than `web`. */
function parentsOf(name: string, workloads: ApiObject[]): ApiObject[] {
  const parents = workloads.filter(({ kind, metadata }) =>
    wouldName({ kind: kind as TargetKind, name: metadata.name }, name),
  );
  const longest = Math.max(...parents.map(({ metadata }) => metadata.name.length));
  return parents.filter(({ metadata }) => metadata.name.length === longest);
}

function nearest(typed: string, objects: ApiObject[]): ApiObject[] {
  return objects
    .map((object) => ({ object, distance: nearness(typed, object.metadata.name) ?? Infinity }))
    .filter(({ distance }) => distance < Infinity)
    .sort((a, b) => a.distance - b.distance)
    .map(({ object }) => object);
}
