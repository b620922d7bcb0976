import type { Collector } from '../collector.js';
import { endsDescription, fieldOf } from './describe-fields.js';
import { isEventRow } from './events-table.js';
import { quoteOf, type Line, type Lines } from '../text/lines.js';
import { LogReader } from '../logs/reader.js';
import {
  MAX_CONTAINERS,
  newContainer,
  type Container,
  type ContainerState,
  type Fact,
  type Probe,
  type Subject,
} from '../model.js';
import { secondsBetween } from '../../kube/durations.js';

const OUTSIDE =
  /^(?:(?:Init |Ephemeral )?Containers|Conditions|Readiness Gates|Volumes|QoS Class|Node-Selectors|Tolerations|Events):|^Name:\s+\S+$/;
const AFTER_STATE =
  /^(?:(?:Last )?State|Ready|Restart Count|Limits|Requests|Environment|Mounts|Liveness|Readiness):/;

export function isContainerHeading(lines: Lines): boolean {
  return (
    /^[a-z\d][a-z\d-]*:$/.test(lines.peek()?.text ?? '') &&
    /^(?:Container ID|Image|State):/.test(lines.peek(1)?.text ?? '')
  );
}

/** Reads one container of a description, or the piece of one that a person cut out. */
export function readContainer(lines: Lines, collector: Collector, subject: Subject, init: boolean): boolean {
  const headed = isContainerHeading(lines);
  const opening = lines.peek()?.text ?? '';
  const isPiece =
    /^(?:(?:Last )?State|Container ID|Image|Exit Code|Ready|Restart Count|Liveness|Readiness|Startup):/.test(
      opening,
    ) ||
    (/^Reason:/.test(opening) && /^Exit Code:/.test(lines.peek(1)?.text ?? ''));
  if (!headed && !isPiece) return false;
  const container = newContainer(headed ? (lines.next()?.text.slice(0, -1) ?? '') : '', init);
  subject.containers = [
    ...subject.containers.filter((other) => other.name !== container.name).slice(-MAX_CONTAINERS),
    container,
  ];

  let list = '';
  for (let line = lines.peek(), first = true; line; line = lines.peek(), first = false) {
    if (
      OUTSIDE.test(line.text) ||
      isContainerHeading(lines) ||
      isEventRow(line.text) ||
      endsDescription(lines, first)
    )
      break;
    const { key = '', value = '' } = fieldOf(line.text) ?? {};
    if (/^(?:(?:Last )?State|Reason|Exit Code)$/.test(key)) {
      readState(lines, collector, subject, container);
      continue;
    }
    lines.next();
    if (/^[A-Z][a-z]/.test(key)) list = key;
    noteKeyUsed(value, container);
    if (/^(?:Limits|Requests|Environment|Mounts)$/.test(key)) container.hasSettings = true;
    if (key === 'Image') container.image = value;
    else if (key === 'Container ID') container.wasCreated = value !== '';
    else if (key === 'Port' || key === 'Ports') container.ports = value.match(/\d+(?=\/)/g) ?? [];
    else if (key === 'Restart Count') container.restarts = Number.parseInt(value) || 0;
    else if (key === 'Ready') {
      container.ready = value === 'True';
      if (container.ready) subject.readyQuote ??= quoteOf(line);
    } else if (key === 'Liveness') container.probes.liveness = probeOf(value);
    else if (key === 'Readiness') container.probes.readiness = probeOf(value);
    else if (key === 'Startup') container.probes.startup = probeOf(value);
    else if (list === 'Limits' && value) container.limits[key] = value;
    else if (list === 'Requests' && value) container.requests[key] = value;
    else if (list === 'Command' && !key) container.command ??= line.text;
  }
  return true;
}

function readState(lines: Lines, collector: Collector, subject: Subject, container: Container): void {
  const fields = new Map<string, { value: string; line: Line }>();
  const message: Line[] = [];
  for (let line = lines.peek(); line; line = lines.peek()) {
    const { key = '', value = '' } = fieldOf(line.text) ?? {};
    const inMessage = fields.has('Message') && !fields.has('Exit Code');
    if (fields.size > 0 && (AFTER_STATE.test(line.text) || OUTSIDE.test(line.text) || fields.has(key))) break;
    if (/^(?:(?:Last )?State|Reason|Message|Exit Code|Signal|Started|Finished)$/.test(key))
      fields.set(key, { value, line });
    else if (inMessage && message.length < 200 && !isEventRow(line.text)) message.push(line);
    else break;
    lines.next();
  }
  const [heading, reason, exit, said] = [
    fields.get('State') ?? fields.get('Last State'),
    fields.get('Reason'),
    fields.get('Exit Code'),
    fields.get('Message'),
  ];
  const phase =
    /^(?:waiting|running)/.exec(heading?.value.toLowerCase() ?? (exit ? '' : 'waiting'))?.[0] ?? 'terminated';
  const [first, ...rest] = [said, reason, exit, reason ? undefined : heading].flatMap((field) =>
    field ? [quoteOf(field.line)] : [],
  );
  if (!first) return;
  const state = {
    phase: phase as ContainerState['phase'],
    reason: reason?.value,
    exitCode: exit && Number.parseInt(exit.value),
    ranFor: secondsBetween(fields.get('Started')?.value, fields.get('Finished')?.value),
  };
  const which = fields.has('Last State') ? 'last-state' : 'state';
  if (said && isLogTail(state)) {
    addLogTail(collector, subject, container, [
      quoteOf(said.line, said.value),
      ...message.map((line) => quoteOf(line)),
    ]);
    collector.addState(subject, container, which, state, [rest[0] ?? first, ...rest.slice(1)]);
  } else {
    const text = [said?.value, ...message.map((line) => line.text)].join(' ').trim();
    collector.addState(subject, container, which, { message: text, ...state }, [first, ...rest]);
  }
}

/** A container that ran leaves its own last words as the message. Otherwise the runtime wrote it. */
export function isLogTail({ reason }: ContainerState): boolean {
  return /^(?:Error|Completed|OOMKilled)$/.test(reason ?? '');
}

export function addLogTail(
  collector: Collector,
  subject: Subject,
  container: Container,
  quotes: Fact['quotes'][number][],
): void {
  const log = new LogReader(
    collector,
    { subject, container: container.name || undefined, previous: true },
    true,
  );
  for (const quote of quotes) log.read({ ...quote, text: quote.text.trim(), indent: 0, afterBlank: false });
  log.close();
}

function noteKeyUsed(value: string, container: Container): void {
  const [, key, source, name] =
    /^<set to the key '([^']+)' (in secret|of config map) '([^']+)'/.exec(value) ?? [];
  if (key)
    (container.keysUsed ??= []).push({ kind: source === 'in secret' ? 'Secret' : 'ConfigMap', name, key });
}

const ACTIONS: Record<string, string> = { 'http-get': 'httpGet', 'tcp-socket': 'tcpSocket', grpc: 'grpc' };

function probeOf(text: string): Probe {
  const number = (name: string, fallback: number): number =>
    Number(new RegExp(`${name}=(\\d+)`).exec(text)?.[1] ?? fallback);
  const [, port, path] =
    /^(?:http-get \w+:\/\/[^:\s]*|tcp-socket [^:\s]*|grpc <pod>):([\w-]+)(\/\S*)?/.exec(text) ?? [];
  return {
    action: ACTIONS[/^(?:http-get|tcp-socket|grpc)/.exec(text)?.[0] ?? ''],
    port,
    path,
    delay: number('delay', 0),
    period: number('period', 10),
    timeout: number('timeout', 1),
    failures: number('failure(?:Threshold)?', 3),
  };
}
