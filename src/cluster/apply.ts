import { setTimeout as sleep } from 'node:timers/promises';
import type { Prose } from '../diagnosis/diagnosis.js';
import { holds, isSame, showPath, valueAt, versionOf } from '../fixes/fields.js';
import { isObserved, ownedBy, title, type ApiObject, type Family } from '../fixes/objects.js';
import { Refusal, type Edit, type Plan, type Steps } from '../fixes/plan.js';
import { hasRunNothing, isLive } from '../fixes/pod-state.js';
import { rollsOut } from '../fixes/progress.js';
import { whyJobCannotSpare } from '../fixes/replacement.js';
import type { Api } from './api.js';
import { ClusterError, type Applied } from './cluster.js';
import { hasFault, isConflict } from './faults.js';
import { readEdited, readObject, readPlanFamily } from './planned.js';
import { isCopyFor, Writer } from './write.js';

const MAX_CONFLICTS = 6;
const CONTROLLER_WAIT_MS = 5000;

/** The writes of a plan that are still to be made. */
interface Remainder {
  steps: Steps;
  /** Some write of the plan is already in place. */
  hasBegun: boolean;
  /** What is no longer as it was previewed. */
  changed?: Prose;
}

class Stale extends Error {}

/** Has the server dry-run each write. The plan comes back with its values as the server would store them. */
export async function rehearse(api: Api, plan: Plan): Promise<Plan> {
  try {
    const edits = await dryRun(api, plan, plan.steps);
    return { ...plan, steps: { ...plan.steps, edits } };
  } catch (error) {
    if (error instanceof Stale) throw new Refusal(`${error.message} Try again.`);
    throw asRefusal(error);
  }
}

export async function apply(api: Api, plan: Plan, firstAttempt: boolean): Promise<Applied> {
  try {
    const { steps, hasBegun, changed } = await remainderOf(api, plan);
    if (changed) throw new Stale(changed);
    if (hasBegun && firstAttempt) throw new Stale('Someone else has made this change since the preview.');
    // A real eviction that is refused can still spend a disruption budget, and half a fix is worse than none.
    if (!hasBegun) await dryRun(api, plan, steps);
    await write(api, plan, steps, hasBegun);
    return { outcome: 'applied' };
  } catch (error) {
    if (error instanceof Stale) return { outcome: 'stale', reason: error.message };
    throw asRefusal(error);
  }
}

function asRefusal(error: unknown): unknown {
  return hasFault(error, 'forbidden', 'rejected') ? new Refusal(error.message) : error;
}

async function remainderOf(api: Api, plan: Plan): Promise<Remainder> {
  const { namespace, kind, name, generation } = plan.workload;
  const { copySecret, edits, evictions, deleteJobs, deleteSecret } = plan.steps;
  const secretName = (copySecret ?? deleteSecret)?.name;
  const [family, edited, secret] = await Promise.all([
    readPlanFamily(api, plan),
    readEdited(api, plan),
    secretName === undefined ? undefined : api.find('Secret', namespace, secretName),
  ]);
  if (!family) throw new Stale(`${kind} \`${name}\` was deleted or created anew after the preview.`);

  const steps: Steps = {
    copySecret: secret ? undefined : copySecret,
    edits: edits.filter((edit, at) => !isInPlace(edit, edited[at])),
    evictions: evictions.filter(({ uid }) =>
      family.pods.some((pod) => pod.metadata.uid === uid && isLive(pod)),
    ),
    deleteJobs: deleteJobs.filter(({ uid }) => isStillIdle(family, uid)),
    deleteSecret: secret?.metadata.uid === deleteSecret?.uid ? deleteSecret : undefined,
  };
  const isOnlyEvictions = !copySecret && !edits.length && !deleteSecret;
  const isCopied = copySecret !== undefined && secret !== undefined;
  const hasBegun =
    (isCopied && isCopyFor(plan, secret)) ||
    steps.edits.length < edits.length ||
    (isOnlyEvictions && steps.evictions.length < evictions.length) ||
    (!edits.length && deleteSecret !== undefined && !steps.deleteSecret);

  const since = 'since the preview.';
  const isEdited = edits.some(({ uid }) => uid === plan.workload.uid);
  const changes = [
    ...edits.map((edit, at) => steps.edits.includes(edit) && whyStale(edit, edited[at])),
    isCopied && !isCopyFor(plan, secret) && `Secret \`${copySecret.name}\` has been created ${since}`,
    steps.deleteSecret &&
      secret &&
      versionOf(secret) !== steps.deleteSecret.version &&
      !hasBegun &&
      `${title(secret)} has changed ${since}`,
    !isEdited &&
      !hasBegun &&
      generation !== undefined &&
      family.workload.metadata.generation !== generation &&
      `${kind} \`${name}\` has changed ${since}`,
    ...[family.workload, ...family.children]
      .filter((job) => job.kind === 'Job' && steps.evictions.some(({ owner }) => owner === job.metadata.uid))
      .map((job) =>
        whyJobCannotSpare(
          job,
          ownedBy([job], family.pods).filter((pod) =>
            steps.evictions.some(({ uid }) => uid === pod.metadata.uid),
          ),
        ),
      ),
  ];
  return { steps, hasBegun, changed: changes.find((change) => typeof change === 'string') };
}

function isInPlace(edit: Edit, object: ApiObject | undefined): boolean {
  return object?.metadata.uid === edit.uid && versionOf(object) !== edit.version && holds(object, edit.field);
}

function whyStale(edit: Edit, object: ApiObject | undefined): Prose | undefined {
  const isAsPreviewed = object?.metadata.uid === edit.uid && versionOf(object) === edit.version;
  return isAsPreviewed ? undefined : `${edit.kind} \`${edit.name}\` has changed since the preview.`;
}

function isStillIdle({ children, pods }: Family, uid: string): boolean {
  const job = children.find(({ metadata }) => metadata.uid === uid);
  return job !== undefined && ownedBy([job], pods).every(hasRunNothing);
}

async function dryRun(api: Api, plan: Plan, steps: Steps): Promise<Edit[]> {
  const writer = new Writer(api, plan, 'dry-run');
  const [edits] = await Promise.all([
    Promise.all(
      steps.edits.map(async (edit) => {
        const after = valueAt(await editLatest(api, plan, writer, edit), edit.field.path);
        if (isSame(after, edit.field.before)) {
          throw new Refusal(`The cluster would discard the change to \`${showPath(edit.field.path)}\`.`);
        }
        return { ...edit, field: { ...edit.field, after } };
      }),
    ),
    steps.copySecret && writer.copySecret(steps.copySecret),
    steps.deleteSecret && writer.delete('Secret', steps.deleteSecret),
    ...steps.evictions.map((pod) => unlessGone(writer.evict(pod))),
    ...steps.deleteJobs.map((job) => unlessGone(writer.delete('Job', job))),
  ]);
  return edits;
}

async function write(api: Api, plan: Plan, steps: Steps, hasBegun: boolean): Promise<void> {
  const writer = new Writer(api, plan, 'real');
  if (steps.copySecret) await writer.copySecret(steps.copySecret);
  for (const edit of steps.edits) await editLatest(api, plan, writer, edit);
  if (steps.evictions.length && rollsOut(plan)) await untilObserved(api, plan);

  let hasWritten = hasBegun || steps.copySecret !== undefined || steps.edits.length > 0;
  for (const pod of steps.evictions) {
    try {
      const isThere = !hasWritten || (await unlessGone(new Writer(api, plan, 'dry-run').evict(pod)));
      if (isThere) await unlessGone(writer.evict(pod));
      hasWritten = true;
    } catch (error) {
      // The rest of the fix is in place and can be undone. `check` reports the pod that stayed.
      if (!(hasWritten && error instanceof Refusal)) throw error;
    }
  }
  for (const job of steps.deleteJobs) await unlessGone(writer.delete('Job', job));
  if (steps.deleteSecret) await unlessGone(writer.delete('Secret', steps.deleteSecret));
}

/** A status update between the read and the patch is a conflict, but no reason to give up. */
async function editLatest(api: Api, plan: Plan, writer: Writer, edit: Edit): Promise<ApiObject> {
  for (let attempt = 0; attempt < MAX_CONFLICTS; attempt++) {
    const object = await readObject(api, plan, edit);
    if (object && isInPlace(edit, object)) return object;
    const stale = whyStale(edit, object);
    if (!object || stale) throw new Stale(stale);
    try {
      return await writer.edit(edit, object);
    } catch (error) {
      if (!isConflict(error)) throw error;
    }
  }
  throw new ClusterError(
    'throttled',
    `${edit.kind} \`${edit.name}\` in cluster \`${api.cluster}\` keeps being updated.`,
  );
}

/** A pod that is evicted before its controller has seen the new template comes back with the old one. */
async function untilObserved(api: Api, plan: Plan): Promise<void> {
  for (const deadline = Date.now() + CONTROLLER_WAIT_MS; Date.now() < deadline; await sleep(100)) {
    const [workload] = await readEdited(api, plan);
    if (!workload || isObserved(workload)) return;
  }
  throw new ClusterError(
    'throttled',
    `The controllers of cluster \`${api.cluster}\` have not taken up the change yet.`,
  );
}

/** False when the object with that UID no longer exists, which is all that its removal was for. */
async function unlessGone(removal: Promise<void>): Promise<boolean> {
  try {
    await removal;
    return true;
  } catch (error) {
    if (isConflict(error) || hasFault(error, 'not-found')) return false;
    throw error;
  }
}
