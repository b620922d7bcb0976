import type { LiveFinding, Match } from '../cluster/cluster.js';
import type { Target } from '../reference/reference.js';
import { diagnosisJson, renderDiagnosis } from './render.js';

/** In a namespace, the findings after these get one line each. */
const MAX_IN_FULL = 5;

export function renderFindings(
  { target, how }: Match,
  findings: LiveFinding[],
  options: { color: boolean },
): string {
  if (!findings.length)
    return `There are no workloads in namespace ${target.namespace} of ${target.cluster}.`;
  const troubled = findings.filter(({ diagnosis }) => diagnosis.status !== 'healthy');
  const isNamespace = target.kind === 'Namespace';
  const shown = isNamespace ? troubled : findings;
  const healthy = findings.length - troubled.length;
  return [
    ...(how === 'replaced' ? [`That no longer exists, so this is its ${target.kind}.`] : []),
    ...shown
      .slice(0, MAX_IN_FULL)
      .map((finding) => `${heading(finding)}\n${renderDiagnosis(finding.diagnosis, options).trimEnd()}`),
    shown
      .slice(MAX_IN_FULL)
      .map((finding) => `${heading(finding)}: ${finding.diagnosis.title}`)
      .join('\n'),
    ...(isNamespace && healthy
      ? [
          `${healthy} healthy ${healthy === 1 ? 'workload' : 'workloads'} in namespace ${target.namespace} of ${target.cluster}.`,
        ]
      : []),
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** One object for one reference: the worst finding, with all of them under `findings`. */
export function findingsJson(asked: string, target: Target, findings: LiveFinding[]): object {
  const all = findings.map(({ workload, pod, diagnosis, affectedPods, totalPods }) => ({
    ...diagnosisJson(asked, diagnosis),
    cluster: workload.cluster,
    workload: { namespace: workload.namespace, kind: workload.kind, name: workload.name },
    pod: pod?.name,
    affectedPods,
    totalPods,
  }));
  const summary = `There are no workloads in namespace ${target.namespace}.`;
  const empty = {
    source: asked,
    cause: 'none',
    status: 'healthy',
    summary,
    evidence: [],
    fixes: [],
    cluster: target.cluster,
  };
  return { ...(all[0] ?? empty), findings: all };
}

function heading({ workload, affectedPods, totalPods }: LiveFinding): string {
  const share = affectedPods && totalPods > 1 ? `, ${affectedPods} of ${totalPods} pods` : '';
  return `${workload.kind} ${workload.namespace}/${workload.name} in ${workload.cluster}${share}`;
}
