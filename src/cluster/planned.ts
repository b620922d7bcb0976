import type { ApiObject, Family, Workload } from '../fixes/objects.js';
import type { Edit, Plan } from '../fixes/plan.js';
import type { Api } from './api.js';
import { podsControlledBy, readFamily } from './family.js';
import { isWorkloadKind, type Kind } from './resources.js';

/** The plan's workload as it is now, or undefined if it is gone or was created anew. */
export async function readPlanFamily(api: Api, plan: Plan): Promise<Family | undefined> {
  const { kind, namespace, name, uid } = plan.workload;
  if (kind === 'Pod' || isWorkloadKind(kind)) {
    const workload = await api.find(kind, namespace, name);
    if (workload?.metadata.uid === uid) return readFamily(api, workload as Workload);
  }
  // An operator's own kind cannot be read, but its pods can.
  if (plan.workload.generation !== undefined) return undefined;
  const pods = await podsControlledBy(api, namespace, uid);
  const workload = { kind: 'Pod', metadata: { namespace, name, uid, creationTimestamp: '' } };
  return kind === 'Pod' ? undefined : { workload, children: [], pods };
}

export function readObject(api: Api, plan: Plan, { kind, name }: Edit): Promise<ApiObject | undefined> {
  return api.find(kind as Kind, plan.workload.namespace, name);
}

/** In the order of the plan's edits. */
export function readEdited(api: Api, plan: Plan): Promise<(ApiObject | undefined)[]> {
  return Promise.all(plan.steps.edits.map((edit) => readObject(api, plan, edit)));
}
