import type { Collector } from '../collector.js';
import { addEvent, containerIn } from '../kubectl/events-table.js';
import { nounFor, type Subject } from '../model.js';
import { readContainerStatuses, readPodSpec } from './pod-object.js';
import type { Quote } from '../source.js';
import { secondsBetween } from '../../kube/durations.js';
import { noteList } from '../kubectl/objects/lists.js';
import { expandFlow } from './flow-yaml.js';
import { sightingOf } from './typed-object.js';
import { at, descendants, itemsAt, mapAt, numberAt, textAt, type Tree } from './tree.js';

/** Reads API objects, lists of them and pieces of them, from YAML or JSON alike. */
export function readObjects(root: Tree, source: string, collector: Collector): void {
  const objects = objectsIn(root);
  const isEvent = (object: Tree): boolean => Boolean(at(object, 'involvedObject') ?? at(object, 'regarding'));
  // Events carry dates, not ages. In a paste, the newest one stands for now.
  const now = collector.now ?? objects.filter(isEvent).map(lastSeen).sort().findLast(Boolean);
  for (const object of objects) {
    if (isEvent(object)) readEvent(object, source, collector, now);
    else readObject(object, source, collector);
    const sighting = sightingOf(object, source);
    if (!sighting) continue;
    collector.inventory.sightings.push(sighting);
    noteList(collector, sighting.object.kind);
  }
}

function objectsIn(tree: Tree): Tree[] {
  const items = at(tree, 'items');
  if (items) return items.children.flatMap(objectsIn);
  const isWrapper = tree.children.every(({ key }) => key === '');
  return isWrapper ? tree.children.flatMap(objectsIn) : [tree];
}

function lastSeen(event: Tree): string | undefined {
  return (
    textAt(event, 'series', 'lastObservedTime') ??
    textAt(event, 'lastTimestamp') ??
    textAt(event, 'deprecatedLastTimestamp') ??
    textAt(event, 'eventTime')
  );
}

function readEvent(event: Tree, source: string, collector: Collector, now: string | undefined): void {
  const about = at(event, 'involvedObject') ?? at(event, 'regarding');
  const message = at(event, 'message') ?? at(event, 'note') ?? event;
  const firstSeen = textAt(event, 'firstTimestamp') ?? textAt(event, 'eventTime');
  const subject = collector.subject({
    kind: textAt(about, 'kind'),
    name: textAt(about, 'name'),
    namespace: textAt(about, 'namespace'),
  });
  addEvent(collector, subject, {
    text: message.value ?? '',
    quotes: [{ source, line: message.line, text: message.value ?? '' }],
    reason: textAt(event, 'reason'),
    level: textAt(event, 'type') === 'Normal' ? 'info' : 'warning',
    count: numberAt(event, 'series', 'count') ?? numberAt(event, 'count') ?? 1,
    age: secondsBetween(lastSeen(event), now),
    firstAge: secondsBetween(firstSeen, now),
    over: secondsBetween(firstSeen, lastSeen(event)),
    dates: [firstSeen, lastSeen(event)].map((time) => Date.parse(time ?? '')).filter(Number.isFinite),
    container: containerIn(textAt(about, 'fieldPath') ?? ''),
  });
}

/** What reading one object works with. */
interface Reading {
  subject: Subject;
  quote: (node: Tree, text?: string) => Quote;
  addState: (text: string, shown: Quote, reason?: string) => void;
  setReady: (ready: boolean, shown: Quote) => void;
}

function readObject(object: Tree, source: string, collector: Collector): void {
  const [metadata, spec] = [at(object, 'metadata'), at(object, 'spec')].map(
    (node) => node && expandFlow(node),
  );
  const name = textAt(metadata, 'name');
  const subject = name
    ? collector.subject({ kind: textAt(object, 'kind'), name, namespace: textAt(metadata, 'namespace') })
    : collector.prompted();
  const started = collector.nextOrder();
  const reading: Reading = {
    subject,
    quote: (node, text = `${node.key}: ${node.value ?? ''}`) => ({ source, line: node.line, text }),
    addState: (text, shown, reason) =>
      collector.add(subject, { kind: 'state', text, reason, quotes: [shown] }),
    setReady: (ready, shown) => collector.setReady(subject, ready, shown, started),
  };
  subject.detailed = subject.isManifest = true;
  if (metadata ?? spec) collector.recognised = true;

  readMetadata(metadata, subject);
  subject.createdAt = textAt(metadata, 'creationTimestamp');
  readDetails(object, subject);
  const template = at(spec, 'template', 'spec') ?? at(spec, 'jobTemplate', 'spec', 'template', 'spec');
  readPodSpec(template ?? spec ?? object, subject);
  const deleted = at(metadata, 'deletionTimestamp');
  if (deleted && subject.kind === 'Pod')
    reading.addState('pod is Terminating', reading.quote(deleted), 'Terminating');

  const status = statusOf(object);
  if (!status) return;
  subject.status = deleted ? 'Terminating' : (textAt(status, 'phase') ?? subject.status);
  readPhase(status, reading);
  readConditions(status, reading);
  readContainerStatuses(descendants(status), subject, collector, reading.quote);
  readCompletion(spec, status, reading);
}

/** A piece with neither metadata nor spec was cut out of a status. */
function statusOf(object: Tree): Tree | undefined {
  const status = at(object, 'status');
  if (status?.children.length) return status;
  return (at(object, 'metadata') ?? at(object, 'spec')) ? undefined : object;
}

function readPhase(status: Tree, { subject, quote, addState }: Reading): void {
  const [phase, reason, message] = ['phase', 'reason', 'message'].map((key) => at(status, key));
  if (phase?.value) addState(`${nounFor(subject)} is ${phase.value}`, quote(phase), phase.value);
  if (message?.value)
    addState(`${reason?.value ?? ''}: ${message.value}`, quote(message, message.value), reason?.value);
  else if (reason?.value) addState(reason.value, quote(reason), reason.value);
}

function readConditions(status: Tree, { quote, addState, setReady }: Reading): void {
  for (const condition of itemsAt(status, 'conditions')) {
    const [type = '', value = '', why, said] = ['type', 'status', 'reason', 'message'].map((key) =>
      textAt(condition, key),
    );
    const shown = quote(
      at(condition, 'message') ?? at(condition, 'type') ?? condition,
      said ?? `${type}: ${value}`,
    );
    addState(`condition ${type} is ${value}: ${why ?? ''}: ${said ?? ''}`, shown, why);
    if (type === 'Ready' || type === 'Complete') setReady(value === 'True', shown);
  }
}

/** A pod that has succeeded is well although it is not Ready, and a workload when all its replicas are. */
function readCompletion(spec: Tree | undefined, status: Tree, { quote, setReady }: Reading): void {
  const phase = at(status, 'phase');
  if (phase?.value === 'Succeeded') setReady(true, quote(phase));
  const wanted = numberAt(spec, 'replicas') ?? numberAt(status, 'desiredNumberScheduled');
  if (wanted === undefined) return;
  const ready = at(status, 'readyReplicas') ?? at(status, 'numberReady');
  const count = Number(ready?.value ?? 0);
  setReady(count >= wanted, quote(ready ?? status, `${count} of ${wanted} replicas ready`));
}

function readMetadata(metadata: Tree | undefined, subject: Subject): void {
  if (!metadata) return;
  subject.labels = mapAt(metadata, 'labels');
  subject.finalizers = itemsAt(metadata, 'finalizers').flatMap(({ value }) => value ?? []);
  subject.gracePeriod = numberAt(metadata, 'deletionGracePeriodSeconds');
  const [owner] = itemsAt(metadata, 'ownerReferences');
  const [kind, name] = [textAt(owner, 'kind'), textAt(owner, 'name')];
  if (kind && name) subject.owner = { kind, name };
}

/** The few figures of nodes, claims, classes and quotas that explain a pod's trouble. */
function readDetails(object: Tree, subject: Subject): void {
  const listed = (items: string[]): string | undefined => items.join(', ') || undefined;
  const used = mapAt(object, 'status', 'used');
  const details = {
    os: textAt(object, 'status', 'nodeInfo', 'operatingSystem'),
    arch: textAt(object, 'status', 'nodeInfo', 'architecture'),
    cpu: textAt(object, 'status', 'allocatable', 'cpu'),
    memory: textAt(object, 'status', 'allocatable', 'memory'),
    Kind: textAt(object, 'kind'),
    'API Version': textAt(object, 'apiVersion'),
    stale: whyStale(object),
    cordoned: textAt(object, 'spec', 'unschedulable'),
    taints: listed(
      itemsAt(object, 'spec', 'taints').map(
        (taint) =>
          `${[textAt(taint, 'key'), textAt(taint, 'value')].filter(Boolean).join('=')}:${textAt(taint, 'effect') ?? ''}`,
      ),
    ),
    pressure: listed(
      itemsAt(object, 'status', 'conditions').flatMap((condition) =>
        textAt(condition, 'status') === 'True'
          ? (/^\w+Pressure$/.exec(textAt(condition, 'type') ?? '') ?? [])
          : [],
      ),
    ),
    storageClass: textAt(object, 'spec', 'storageClassName'),
    use: listed(
      itemsAt(object, 'status', 'hard').map(
        ({ key, value }) => `${key} ${used[key] ?? '0'} of ${value ?? ''}`,
      ),
    ),
  };
  for (const [key, value] of Object.entries(details)) if (value) subject.details[key] = value;
}

/** Why the object's status may be about an older spec. */
function whyStale(object: Tree): string | undefined {
  if (textAt(object, 'spec', 'suspend') === 'true') return 'it is suspended';
  const [now, seen] = [
    textAt(object, 'metadata', 'generation'),
    textAt(object, 'status', 'observedGeneration'),
  ];
  return Number(seen) < Number(now) ? 'its controller has not yet seen its latest change' : undefined;
}
