import { wouldName } from '../kube/names.js';
import { isCommandError } from './kubectl/asides.js';
import { isKubeletLine } from './logs/kubelet-line.js';
import { isPod, type Subject } from './model.js';

const NAMED_IN_TEXT = [
  /Successfully assigned (?:(?<namespace>[a-z\d-]+)\/)?(?<name>[a-z\d.-]+) to/,
  /\bpod[ =]"?(?<name>[a-z\d.-]+)_(?<namespace>[a-z\d-]+)\(/,
  /\bpod="(?<namespace>[a-z\d-]+)\/(?<name>[a-z\d.-]+)"/,
  /"pod":\{"name":"(?<name>[a-z\d.-]+)","namespace":"(?<namespace>[a-z\d-]+)"/,
  /Kind:"Pod", Namespace:"(?<namespace>[a-z\d-]+)", Name:"(?<name>[a-z\d.-]+)"/,
  /\bevent for (?<name>[a-z\d.-]+): \{/,
  /\bin pod "(?<name>[a-z\d.-]+)"/,
  /(?<![\w.-])(?<name>[a-z\d][a-z\d-]{0,200}-(?:[a-z\d]{5}|\d{1,3}))_[\da-f-]{36} became leader(?:.{0,200}"namespace":"(?<namespace>[a-z\d-]+)")?/,
];

/** Gives what names no pod, such as a bare log below a description, to the pod that it must be about. */
export function attributeToPod(subjects: Subject[]): Subject[] {
  const nameless = subjects.find((subject) => !subject.name && isPod(subject));
  if (!nameless) return subjects;
  const printed = nameless.facts.filter(({ kind }) => kind !== 'chat');
  if (printed.length > 0 && printed.every(({ text }) => isCommandError(text))) return subjects;
  const others = subjects.filter((subject) => subject !== nameless);
  const pods = others.filter(isPod);
  const named = nameInText(nameless);
  const troubled = pods.filter((one) => one.ready !== true);
  const described = pods.filter((one) => one.detailed);
  const onlyLogs = nameless.facts.every((fact) => fact.kind === 'log' || fact.kind === 'chat');
  // Fresh trouble beside a pod that is listed as Ready is more likely another pod's.
  const areOld = nameless.facts.every(({ kind, age = 0 }) => kind === 'log' || kind === 'chat' || age > 300);
  const namesake = pods.find((one) => one.name === named?.name);
  // The scheduler and the kubelet name the very pod that they speak of. An app's log may name any.
  const isAnother =
    !namesake && named && nameless.facts.some((fact) => fact.reason === 'Scheduled' || isKubeletLine(fact));
  const likely =
    troubled.findLast((one) => one.detailed) ??
    (troubled.length === 1 || areSiblings(troubled) ? troubled[0] : undefined) ??
    (described.length === 1 ? described[0] : undefined) ??
    (pods.length === 1 && areOld ? pods[0] : undefined) ??
    (pods.length === 0 && others.length === 1 && others[0]?.detailed && !onlyLogs ? others[0] : undefined);
  const pod = namesake ?? (isAnother && likely?.name ? undefined : likely);
  if (!pod) {
    nameless.name = named?.name;
    nameless.namespace = named?.namespace ?? nameless.namespace;
    return subjects;
  }
  pod.facts = [...pod.facts, ...nameless.facts].sort((a, b) => a.order - b.order);
  if (pod.containers.length === 0) pod.containers = nameless.containers;
  pod.namespace ??= named?.namespace ?? nameless.namespace;
  pod.node ??= nameless.node;
  pod.nodeSelector ??= nameless.nodeSelector;
  pod.ready ??= nameless.ready;
  pod.eventsListed ??= nameless.eventsListed;
  pod.defaulted ??= nameless.defaulted;
  pod.logShown ||= nameless.logShown;
  pod.detailed ||= nameless.detailed;
  return others;
}

/** `kubectl logs deployment/web` shows the log of one of its pods, which is known if only one is listed. */
export function attributeWorkloadLogs(subjects: Subject[]): void {
  for (const workload of subjects.filter((one) => one.logShown && !isPod(one))) {
    const { kind = '', name = '' } = workload;
    const [pod, another] = subjects.filter((one) => isPod(one) && wouldName({ kind, name }, one.name ?? ''));
    if (!pod || another) continue;
    pod.facts = [...pod.facts, ...workload.facts.filter(({ log }) => log)].sort((a, b) => a.order - b.order);
    workload.facts = workload.facts.filter(({ log }) => !log);
    pod.logShown = true;
  }
}

/** Whether the pods' names differ only in their last part, as those of replicas do. */
function areSiblings(pods: Subject[]): boolean {
  return new Set(pods.map(({ name }) => name?.slice(0, name.lastIndexOf('-')))).size === 1;
}

function nameInText({ facts }: Subject): { name?: string; namespace?: string } | undefined {
  // A kubelet's or a scheduler's log names many pods, and the one that matters is the last to fail.
  const failures = facts.filter(({ log, text }) => log && /\berr(?:or)?=|[Ff]ail/.test(text)).reverse();
  for (const { text } of [...failures, ...facts]) {
    if (!/[Pp]od|assigned|leader|event for/.test(text)) continue;
    const groups = NAMED_IN_TEXT.map((pattern) => pattern.exec(text)?.groups).find(Boolean);
    if (groups) return groups;
  }
  return undefined;
}
