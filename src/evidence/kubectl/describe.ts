import type { Collector } from '../collector.js';
import { isContainerHeading, readContainer } from './describe-container.js';
import { endsDescription, fieldOf, type DescribeField } from './describe-fields.js';
import { readEventRow } from './events-table.js';
import { isObjectName } from '../../kube/names.js';
import { quoteOf, type Line, type Lines } from '../text/lines.js';
import { nounFor, type Subject } from '../model.js';
import type { KubeObject } from '../../kube/partial-objects.js';
import { noteDescribedObject } from './objects/description.js';
import { readTableRow, wholeStatus } from './get-table.js';
import { secondsOf } from '../../kube/durations.js';

const OPENING =
  /^(?:(?:Init )?Containers:$|Conditions:$|Readiness Gates:$|Events:(?:\s+<none>)?$|(?:Last )?State:\s+(?:Waiting|Running|Terminated)|Status:\s+(?:Pending|Running|Failed|Succeeded|Terminating|Unknown)\b|Controlled By:|Container ID:|QoS Class:|Node-Selectors:|Tolerations:|\S+:No(?:Execute|Schedule)(?: op=| for |$)|Ready: {2,}(?:True|False)$|Restart Count:|Limits:$|Requests:$|(?:Liveness|Readiness|Startup):\s+(?:http-get|tcp-socket|exec|grpc) |Exit Code:\s+\d|Reason:\s+[A-Z]\w+$|Namespace:\s+[a-z\d-]+$|Node:\s+\S+\/[\d.]+$)/;
const AFTER_VOLUMES = /^(?:QoS|Node-|Tolerations|Events|Conditions)/;
const CONDITION = /^([A-Za-z][\w./-]*)\s+(True|False|Unknown|<none>)(?:\s+(.*))?$/;
/** The kinds whose state the rules judge. */
const HAVE_STATE = /^(?:Pod|Node|PersistentVolumeClaim|Deployment)$|Set$|Job$/;
/** For a description that was cut short. */
const KIND_BY_FIELD: Record<string, string> = {
  'API Version': 'Object',
  StrategyType: 'Deployment',
  'Desired Number of Nodes Scheduled': 'DaemonSet',
  'Update Strategy': 'StatefulSet',
  Parallelism: 'Job',
  Schedule: 'CronJob',
  'Node-Selector': 'DaemonSet',
  Replicas: 'ReplicaSet',
  Roles: 'Node',
  Taints: 'Node',
  StorageClass: 'PersistentVolumeClaim',
  Endpoints: 'Service',
};

/** Reads `kubectl describe`, whole or in part. It goes by labels, as pastes lose their indentation. */
export function readDescription(lines: Lines, collector: Collector): boolean {
  const first = lines.peek();
  if (!first) return false;
  const name = /^Name:\s+(\S+)$/.exec(first.text)?.[1];
  const named = name !== undefined && isObjectName(name);
  if (!named && !OPENING.test(first.text) && !isContainerHeading(lines)) return false;
  const described = named ? noteDescribedObject(name, lines, collector) : undefined;
  if (described && !HAVE_STATE.test(described.object.kind)) {
    for (let count = 0; count < described.length; count++) lines.next();
    readEventsOf(described.object, lines, collector);
    return true;
  }
  if (named) lines.next();
  const subject = named
    ? collector.subject({ name, ...identityAhead(lines, collector, described?.object.kind) })
    : collector.prompted();
  subject.detailed = collector.recognised = true;
  const look = { subject, collector, started: collector.nextOrder() };

  let section = '';
  for (let line = lines.peek(); line; line = lines.peek()) {
    if (readEventRow(lines, collector, subject)) continue;
    const field = fieldOf(line.text);
    if (section === 'Events' && !field && readTableRow(line, collector)) {
      lines.next();
      continue;
    }
    if (section === 'Events' || endsDescription(lines, line === first)) break;
    // A volume has fields of its own, among them a name.
    const inVolumes = section === 'Volumes';
    if (field?.key === 'Name' && (!inVolumes || lines.peek(1)?.text.startsWith('Namespace:'))) break;
    if (!inVolumes && readContainer(lines, collector, subject, section === 'Init Containers')) continue;
    lines.next();
    if (field && (inVolumes ? AFTER_VOLUMES : /^[A-Z]/).test(field.key)) section = field.key;
    readField(look, section, line, field, lines);
  }
  // A description that is cut short may leave out the one container that is not Ready.
  const states = subject.containers.filter(({ init }) => !init).map(({ ready }) => ready);
  if (states.includes(false)) subject.ready ??= false;
  else if (states.length > 0 && !states.includes(undefined)) subject.ready ??= true;
  return true;
}

/** All else that such an object's description says is in the inventory. */
function readEventsOf(
  { kind, metadata: { name, namespace } }: KubeObject,
  lines: Lines,
  collector: Collector,
): void {
  const subject = collector.subject({ kind, name, namespace });
  subject.detailed = collector.recognised = true;
  if (!lines.peek()?.text.startsWith('Events:')) return;
  subject.eventsListed = true;
  do lines.next();
  while (/^(?:Type\s+Reason|-{3,}\s)/.test(lines.peek()?.text ?? ''));
  while (readEventRow(lines, collector, subject));
}

function identityAhead(
  lines: Lines,
  collector: Collector,
  known?: string,
): { kind?: string; namespace?: string } {
  const fields = new Map<string, string>();
  for (let distance = 0; distance < 60; distance++) {
    const field = fieldOf(lines.peek(distance)?.text ?? 'Name:');
    if (field && /^(?:Name|Containers|Pod Template|Events)$/.test(field.key)) break;
    if (field) fields.set(field.key, field.value);
  }
  const kind = Object.entries(KIND_BY_FIELD).find(([key]) => fields.has(key))?.[1];
  const namespace = fields.get('Namespace');
  return {
    kind: known ?? (fields.has('Node') && kind !== 'Object' ? 'Pod' : (kind ?? collector.prompt?.kind)),
    namespace: namespace && isObjectName(namespace) ? namespace : undefined,
  };
}

interface Look {
  subject: Subject;
  collector: Collector;
  started: number;
}

function readField(
  look: Look,
  section: string,
  line: Line,
  field: DescribeField | undefined,
  lines: Lines,
): void {
  const { subject, collector } = look;
  const value = field?.key === section ? field.value : line.text;
  const [, key, setting = ''] = /^([\w./-]+)=(.*)$/.exec(value) ?? [];
  const addState = (text: string, reason?: string): void => {
    collector.add(subject, { kind: 'state', text, reason, quotes: [quoteOf(line)] });
  };
  if (section === 'Labels' && key) subject.labels[key] = setting;
  else if (section === 'Node-Selectors')
    subject.nodeSelector = { ...subject.nodeSelector, ...(key && { [key]: setting }) };
  else if (section === 'Conditions' || section === 'Readiness Gates') readCondition(look, section, line);
  else if (field?.key === 'ClaimName') subject.claims.push(field.value);
  if (field?.key !== section) return;

  switch (section) {
    case 'Namespace':
      if (isObjectName(value)) subject.namespace ??= value;
      break;
    case 'Node':
      subject.node = /^[\w.-]+/.exec(value)?.[0];
      subject.hasNoNode = value === '<none>';
      break;
    case 'IP':
      subject.hasIP ??= /^[^<]/.test(value);
      break;
    case 'Service Account':
      subject.serviceAccount = value;
      break;
    case 'Resources':
      subject.memoryLimit = memoryLimitAhead(lines);
      break;
    case 'Controlled By':
    case 'Controllers': {
      const [kind, name] = value.split('/');
      if (kind && name) subject.owner = { kind, name };
      break;
    }
    case 'Status':
      // A custom resource's conditions each have a status too.
      if (value === 'True' || value === 'False') break;
      subject.status = wholeStatus(value.split(' ', 1)[0] ?? '');
      addState(`${nounFor(subject)} is ${value}`, subject.status);
      if (value === 'Succeeded') collector.setReady(subject, true, quoteOf(line), look.started);
      break;
    case 'Reason':
      addState(value, value);
      break;
    case 'Message': {
      const next = lines.peek()?.text;
      const runsOn = next !== undefined && !fieldOf(next) && !endsDescription(lines, false);
      addState(runsOn ? `${value} ${next}` : value);
      break;
    }
    case 'Termination Grace Period':
      subject.gracePeriod = secondsOf(value);
      break;
    case 'Kind':
    case 'API Version':
      subject.details[section] ??= value;
      break;
    case 'StorageClass':
      subject.details.storageClass = value;
      break;
    case 'Replicas': {
      const unavailable = /(\d+) unavailable/.exec(value)?.[1];
      if (unavailable) collector.setReady(subject, unavailable === '0', quoteOf(line), look.started);
      break;
    }
    case 'Events':
      subject.eventsListed = true;
  }
}

/** Reads on from a pod's own `Resources:`, whose `Limits:` come first and hold only a few kinds. */
function memoryLimitAhead(lines: Lines): string | undefined {
  const [heading, ...fields] = [0, 1, 2, 3, 4].map((distance) => fieldOf(lines.peek(distance)?.text ?? ''));
  const found = fields.find((field) => !field || /^(?:memory$|[A-Z])/.test(field.key));
  return heading?.key === 'Limits' && found?.key === 'memory' ? found.value : undefined;
}

function readCondition({ subject, collector, started }: Look, section: string, line: Line): void {
  const [, type, status = '', rest = ''] = CONDITION.exec(line.text) ?? [];
  if (!type) return;
  const quote = quoteOf(line);
  if (type === 'Ready' && subject.status !== 'Succeeded')
    collector.setReady(subject, status === 'True', quote, started);
  const label = section === 'Conditions' ? 'condition' : 'readiness gate';
  collector.add(subject, { kind: 'state', text: `${label} ${type} is ${status}: ${rest}`, quotes: [quote] });
}
