import { by, bySignatures, type RuleContext, type Matcher, type Rule } from '../rule.js';
import { readSchedulerMessage, SICK_NODE_TAINT } from './message.js';
import { CLAIM_NOT_BOUND, GATED } from './signatures.js';
import { code, codes, counted, innermost, SEND_OUTPUT, sentences } from '../format/text.js';
import { meaningIn } from '../meanings/meaning.js';
import { CLAIM_ERRORS, KNOWN_TAINTS, PROVISIONER_ERRORS } from '../meanings/schedule.js';
import { DRIVER_ERRORS } from '../meanings/storage.js';
import { describe, kubectl, podName, sh } from '../format/commands.js';
import { objectsOf } from '../format/subject.js';

/** An autoscaler's message counts node groups, so it only stands in when the scheduler's is absent. */
export function blockedBy(cause: string): Matcher[] {
  const blocks = { test: (text: string) => readSchedulerMessage(text).blocker?.cause === cause };
  return [
    by('scheduler', blocks, 'hint', ({ text }) => /scale-up|Failed to schedule pod,/.test(text)),
    by('scheduler', blocks),
  ];
}

/** "2 of 5 nodes", for the nodes that the blocker stops. */
function nodes({ fact }: RuleContext): string {
  const { total, blocker } = readSchedulerMessage(fact.text);
  if (!total || !blocker?.nodes) return 'the nodes';
  if (blocker.nodes < total) return `${blocker.nodes} of ${total} nodes`;
  return total === 1 ? 'the only node' : `all ${total} nodes`;
}

function context({ fact, subject }: RuleContext): string[] {
  const { reasons, blocker, total } = readSchedulerMessage(fact.text);
  const others =
    blocker?.nodes === total ? 'Some nodes fail another test too' : 'The other nodes are ruled out too';
  const rest = [
    ...new Set(
      reasons
        .filter(({ cause, text }) => cause !== blocker?.cause && text !== blocker?.text)
        .map(({ text }) => text),
    ),
  ];
  const scaler = subject.facts.findLast(({ text }) =>
    /trigger(?:ed)? scale-up|Pod should schedule on/.test(text),
  )?.text;
  const why = /max node group size reached|in backoff after failed scale-up/.exec(scaler ?? '')?.[0];
  return [
    rest.length > 0 ? `${others}: ${codes(rest)}.` : '',
    scaler &&
      (scaler.includes("didn't")
        ? `The autoscaler will not add a node${why ? ` (${why})` : ''}.`
        : 'The autoscaler is adding a node, so this may clear by itself.'),
  ].flatMap((note) => (note ? [note] : []));
}

function spec(found: RuleContext, field: string): string {
  return kubectl(found, sh`get pod ${podName(found)} -o ${`jsonpath={.spec.${field}}`}`);
}

function rule(id: string, title: string, explain: Rule['explain'], more: Partial<Rule> = {}): Rule {
  return {
    id,
    title,
    stage: 'schedule',
    fetch: ['nodes', 'revisions'],
    ...more,
    match: [...blockedBy(id), ...(more.match ?? [])],
    explain(found) {
      const wording = explain(found);
      return { ...wording, notes: [...(wording.notes ?? []), ...context(found)] };
    },
  };
}

const unbound: Rule['explain'] = (found) => {
  const isClaim = found.subject.kind === 'PersistentVolumeClaim';
  const claims = isClaim
    ? [found.subject]
    : objectsOf(found, 'PersistentVolumeClaim').filter(({ status }) => status !== 'Bound');
  const claim = claims.find(({ name = '' }) => found.subject.claims.includes(name)) ?? claims[0];
  const names = claim?.name ? [claim.name] : found.subject.claims;
  const event = claim?.facts.findLast(({ kind }) => kind === 'event');
  const wanted = claim?.details.storageClass ?? found.pick(/storageclass\S* "([^"]+)"/i);
  const classes = objectsOf(found, 'StorageClass').flatMap(({ name }) => name ?? []);
  const missing =
    wanted &&
    (classes.length > 0
      ? !classes.includes(wanted)
      : /storageclass\S* "[^"]+" not found/.test(event?.text ?? found.fact.text));
  const consumer = /waiting for pod (\S+) to be scheduled/.exec(event?.text ?? '')?.[1];
  if (consumer)
    return {
      title: 'The claim waits for its pod, which has no node',
      summary: `The claim gets its volume only once ${code(consumer)} is scheduled. That pod's events say why it is not.`,
      advice: SEND_OUTPUT,
      commands: [kubectl(found, sh`describe pod ${consumer}`)],
      support: [event],
      confidence: 'low',
      needsMore: true,
    };
  const said = event?.text ?? found.fact.text;
  const isDrivers = said.includes('rpc error');
  const meaning = missing
    ? undefined
    : meaningIn([...CLAIM_ERRORS, ...(isDrivers ? DRIVER_ERRORS : PROVISIONER_ERRORS)], found, said);
  const exist = classes.length > 0 ? ` The cluster has ${codes(classes)}.` : '';
  const why = missing
    ? ` It asks for the StorageClass ${code(wanted)}, which does not exist.${exist}`
    : isDrivers
      ? ` Its provisioner answers ${code(innermost(said))}.${exist}`
      : event
        ? ` Its last event says ${code(innermost(event.text))}.${exist}`
        : '';
  const isUnexplained = !why && !meaning;
  return {
    summary: sentences(
      `The claim ${names.length > 0 ? `${codes(names)} ` : ''}has no volume, and the pod cannot be placed until it has.${why}`,
      meaning?.means,
      isUnexplained &&
        `For a few seconds that is normal. If it lasts, ${wanted ? `most often the provisioner of its class ${code(wanted)} is not running or cannot reach its storage` : 'most often its provisioner is not running, or the claim names no class and the cluster has no default StorageClass'}, and more nodes will not help.`,
    ),
    advice: missing
      ? 'Create that class, or recreate the claim with one that exists.'
      : (meaning?.advice ??
        `Check that ${wanted ? `the StorageClass ${code(wanted)} exists` : "the claim's StorageClass exists (or that there is a default one)"} and that its provisioner runs. The claim's events say which.`),
    commands: meaning?.commands ?? [
      kubectl(found, names[0] ? sh`describe pvc ${names[0]}` : 'describe pvc'),
      'kubectl get storageclass',
    ],
    support: [event],
  };
};

export const SCHEDULE_RULES: Rule[] = [
  rule('schedule.resources', 'No node has room for the pod', (found) => {
    const short = [
      ...new Set(
        [...(found.fact.text.split('preemption:')[0] ?? '').matchAll(/Insufficient ([\w./-]*\w)/gi)].map(
          (match) => match[1] ?? '',
        ),
      ),
    ];
    const asked = short.flatMap((resource) =>
      found.subject.containers.flatMap(({ requests, init }) =>
        requests[resource] && !init ? `${resource}: ${requests[resource]}` : [],
      ),
    );
    const device = short.find((resource) => resource.includes('/'));
    const sizes = [
      ...new Set(
        objectsOf(found, 'Node').flatMap(({ details }) =>
          short.flatMap((resource) => (details[resource] ? `${resource}: ${details[resource]}` : [])),
        ),
      ),
    ];
    return {
      title: short.length > 0 ? `No node has enough free ${short.join(' and ')}` : undefined,
      summary: `The pod requests ${asked.length > 0 ? `${codes(asked)}, which is more` : `more ${codes(short) || 'resources'}`} than is left on ${nodes(found)}. The scheduler counts requests, not real use.`,
      advice: device
        ? `A node that does not offer ${code(device)} at all gives the same message, as when its driver or device plugin is not running. If the nodes list it, other pods hold every one: a device is not shared.`
        : 'Lower the request, or add a node that can hold it.',
      commands: ["kubectl describe nodes | grep -A 9 'Allocated resources'"],
      notes: [sizes.length > 0 && `An empty node offers ${codes(sizes)}.`],
    };
  }),
  rule('schedule.taint', "The pod does not tolerate the nodes' taint", (found) => {
    const reason = readSchedulerMessage(found.fact.text).blocker?.text ?? '';
    const known = [...new Set(objectsOf(found, 'Node').flatMap(({ details }) => details.taints ?? []))];
    const taint = /\{([^}]+?):? ?\}/.exec(reason)?.[1] ?? known[0];
    const sick = SICK_NODE_TAINT.exec(taint ?? '')?.[1];
    const meaning = meaningIn(KNOWN_TAINTS, found, taint ?? '');
    return {
      title: sick && `The nodes are unhealthy (${sick})`,
      summary: sentences(
        `The pod has no toleration for ${taint ? `the taint ${code(taint)}` : 'a taint'} on ${nodes(found)}.`,
        meaning?.means,
      ),
      advice:
        meaning?.advice ??
        (sick
          ? 'Kubernetes sets that taint on a node in trouble. Fix the node, and do not tolerate it.'
          : 'Add a toleration if the pod belongs there. Otherwise add an untainted node, or remove the taint.'),
      commands: meaning?.commands ?? [
        "kubectl get nodes -o 'custom-columns=NAME:.metadata.name,TAINTS:.spec.taints'",
      ],
    };
  }),
  rule('schedule.affinity', "No node matches the pod's node selector or affinity", (found) => {
    const selector = Object.entries(found.subject.nodeSelector ?? {});
    const known = objectsOf(found, 'Node').filter(({ detailed }) => detailed);
    const unmet = selector.filter(([key, value]) => !known.some(({ labels }) => labels[key] === value));
    const labels = (unmet.length > 0 ? unmet : selector).map((pair) => pair.join('='));
    return {
      summary: `The pod's ${labels.length > 0 ? `node selector (${codes(labels)}) or affinity` : 'node selector or affinity'} rules out ${nodes(found)}.`,
      advice:
        'Label a node to match, or correct the selector. Every label must match exactly, and charts often set one of their own, such as the OS or the CPU.',
      commands: ['kubectl get nodes --show-labels', spec(found, 'affinity.nodeAffinity')],
    };
  }),
  rule('schedule.pod-affinity', 'Pod affinity rules leave no node', (found) => {
    const anti = found.pick(/(anti-affinity)/);
    return {
      summary: anti
        ? `An anti-affinity rule keeps the pod off ${nodes(found)}, where a pod that it must avoid already runs.`
        : `The pod must run beside another, which is not on ${nodes(found)}.`,
      advice: anti
        ? 'Add a node, run fewer replicas, or make the rule `preferred`. If a rollout is stuck on this, set `maxUnavailable: 1`.'
        : "Start the pod that it must be near, or correct the rule's selector.",
      commands: [spec(found, 'affinity')],
    };
  }),
  rule('schedule.topology-spread', 'Topology spread constraints leave no node', (found) => ({
    summary: found.pick(/(missing required label)/)
      ? `The label that the pod spreads by is missing from ${nodes(found)}.`
      : `Placing the pod on ${nodes(found)} would spread the replicas too unevenly.`,
    advice: 'Add labelled nodes in the domain that is short, or set `whenUnsatisfiable: ScheduleAnyway`.',
    commands: [spec(found, 'topologySpreadConstraints')],
  })),
  rule('schedule.pvc-unbound', "The pod's volume claim is not bound", unbound, {
    fetch: ['claims'],
    match: [
      ...bySignatures('anyone', CLAIM_NOT_BOUND),
      by('cluster', /waiting for a volume to be created|^claim is Pending/i, 'hint'),
    ],
  }),
  rule(
    'schedule.volume-zone',
    "No usable node can attach the pod's volume",
    (found) => {
      const full = found.pick(/(max volume count|MaxVolumeCount)/);
      return {
        summary: full
          ? `The limit on attached volumes is reached on ${nodes(found)}.`
          : `The volume ${found.subject.claims.length > 0 ? `of ${codes(found.subject.claims)} ` : ''}is tied to a zone or node that rules out ${nodes(found)}.`,
        advice: full
          ? 'Add a node, or use a type that takes more volumes.'
          : found.pick(/(Insufficient )/)
            ? "The nodes that lack room may be where the volume is: if so, free room there or lower the pod's requests. Otherwise bring up a node where the volume is."
            : 'Bring up a node where the volume is. For new claims, use a StorageClass with `volumeBindingMode: WaitForFirstConsumer`.',
        // The scheduler reports only a node's first obstacle, and tests its room before its volumes.
        ...(!full &&
          found.pick(/(Insufficient )/) && {
            confidence: 'low',
            toConfirm:
              'The zone of the volume, compared with those of the nodes that lack room, would settle it.',
          }),
        commands: ["kubectl get pv -o 'custom-columns=CLAIM:.spec.claimRef.name,WHERE:.spec.nodeAffinity'"],
      };
    },
    { fetch: ['claims', 'nodes'] },
  ),
  rule('schedule.ports', "The pod's host port is taken", (found) => ({
    summary: `Another pod already holds the host port that this one asks for, on ${nodes(found)}.`,
    advice:
      'Drop `hostPort` or `hostNetwork` and use a Service, or run one such pod to a node. If a rollout is stuck on this, set `maxSurge: 0`.',
    commands: [spec(found, 'containers[*].ports')],
  })),
  rule(
    'schedule.pod-limit',
    'The nodes hold as many pods as they may',
    (found) => ({
      summary: `The limit on pods is reached on ${nodes(found)}.`,
      advice: "Add a node or raise the kubelet's `maxPods`. On EKS the limit comes with the instance type.",
      commands: ["kubectl get nodes -o 'custom-columns=NAME:.metadata.name,PODS:.status.allocatable.pods'"],
    }),
    { fetch: ['nodes'] },
  ),
  rule(
    'schedule.no-nodes',
    'No node takes new pods',
    (found) => {
      const cordoned = readSchedulerMessage(found.fact.text).blocker?.nodes;
      const name = objectsOf(found, 'Node').find(({ details }) => details.cordoned)?.name;
      return cordoned
        ? {
            summary: `The ${cordoned === 1 ? 'node' : counted(cordoned, 'node')} that could run the pod ${cordoned === 1 ? 'is' : 'are'} cordoned.`,
            advice: 'Uncordon a node once its maintenance is over.',
            commands: ['kubectl get nodes', sh`kubectl uncordon ${name ?? 'NODE'}`],
          }
        : {
            summary:
              'The scheduler has no node to choose from: none is registered, not even an unhealthy one, so every pod stays `Pending`.',
            advice:
              "Add nodes. If the machines exist, their kubelets have not joined, usually because they cannot reach the API server or it does not accept their identity. A kubelet's log says which.",
            commands: ['kubectl get nodes'],
          };
    },
    { fetch: ['nodes'] },
  ),
  rule(
    'schedule.gated',
    'A scheduling gate holds the pod',
    (found) => ({
      summary: `The scheduler will not look at the pod until ${found.subject.gates?.length ? `the gate ${codes(found.subject.gates)}` : 'its scheduling gate'} is removed.`,
      advice:
        'Check the controller that set the gate, often a queue or quota manager. It should remove the gate itself.',
      commands: [spec(found, 'schedulingGates')],
    }),
    {
      fetch: [],
      match: bySignatures('anyone', GATED),
    },
  ),
  {
    id: 'unknown',
    title: 'The pod cannot be scheduled, and this output does not say why',
    stage: 'schedule',
    match: [by('scheduler', /FailedScheduling|Unschedulable|nodes are available/, 'symptom')],
    fetch: ['nodes'],
    explain: (found) => ({
      summary: "The scheduler's reason is cut off, or is not one that I know.",
      advice: SEND_OUTPUT,
      commands: [describe(found)],
      needsMore: true,
    }),
  },
];
