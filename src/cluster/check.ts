import type { Plan } from '../fixes/plan.js';
import { progressOf, rollsOut, whyReverted } from '../fixes/progress.js';
import type { Check } from './cluster.js';
import { diagnoseLive, type Link } from './findings.js';
import { readRevisions } from './history.js';
import { readEdited, readPlanFamily } from './planned.js';

export async function check(link: Link, plan: Plan): Promise<Check> {
  const { api } = link;
  const { kind, namespace, name } = plan.workload;
  const copied = plan.steps.copySecret?.name;
  const [family, edited, copy] = await Promise.all([
    readPlanFamily(api, plan),
    readEdited(api, plan),
    copied === undefined ? undefined : api.find('Secret', namespace, copied),
  ]);
  if (!family) return { state: 'failing', detail: `${kind} \`${name}\` has been deleted.`, final: true };

  const lost = plan.steps.edits.map((edit, at) => whyReverted(edit, edited[at])).find(Boolean);
  if (lost) return { state: 'reverted', detail: lost };
  if (copied && !copy)
    return { state: 'reverted', detail: `The copy of Secret \`${copied}\` has been deleted.` };
  if (plan.isUndo)
    return { state: 'ready', detail: 'What the fix changed is back as it was.', fingerprint: 'undone' };

  const [latest] = rollsOut(plan) ? await readRevisions(api, family) : [];
  const progress = progressOf(plan, family, latest, Date.now());
  if (progress.state !== 'suspect') return progress;

  const { detail, pod, final } = progress;
  const diagnosis = pod || family.workload.kind !== 'Pod' ? await diagnoseLive(link, family, pod) : undefined;
  if (diagnosis?.status === 'failing') return { state: 'failing', detail, diagnosis, final };
  return final ? { state: 'failing', detail, final } : { state: 'waiting', detail };
}
