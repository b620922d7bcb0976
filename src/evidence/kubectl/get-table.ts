import type { Collector } from '../collector.js';
import { kindNamed } from '../../kube/kinds.js';
import { controllerNamedIn, looksLikePodName } from '../../kube/names.js';
import { quoteOf, type Line } from '../text/lines.js';
import { DURATION, secondsOf } from '../../kube/durations.js';

const NAME = String.raw`[a-z\d][a-z\d.-]{0,252}`;
const POD_ROW = new RegExp(
  String.raw`^(?:(${NAME})\s+)?(?:pods?\/|po\/)?(${NAME})\s+(?:[●Ⓕ]\s+)?(\d+)\/(\d+)Δ?\s+(?:(\d+)\s+)?([A-Z][\w:/]*|rpc error.{0,300}?(?=\s{2}))Δ?(?:\s+(\d+)(?: \((${DURATION}|<invalid>) ago\))?)?(?:[Δ↑↓]?\s+(.*))?$`,
);
const NODE_ROW = new RegExp(
  String.raw`^(?:node\/)?(${NAME})\s+((?:Not)?Ready(?:,SchedulingDisabled)?)\s+(?:\S+\s+)?${DURATION}(?:\s+v\d|$)`,
);
const CLAIM_ROW = new RegExp(
  String.raw`^(?:(${NAME})\s+)?(?:persistentvolumeclaim\/)?(${NAME})\s+(Pending|Bound|Lost)\s`,
);
const JOB_STATUS = 'Complete|Running|Failed|Suspended|FailureTarget|SuccessCriteriaMet';
const WORKLOAD_ROW = new RegExp(
  String.raw`^(?:(${NAME})\s+)?(?:([a-z.]+)\/)?(${NAME})\s+(?:(${JOB_STATUS})\s+)?(\d+)\/(\d+)\s+(?:(\d+)\s+\d+\s+)?${DURATION}(?:\s|$)`,
);
const AGE = new RegExp(String.raw`(?<!\S)${DURATION}(?!\S)`);
/** With `-o wide`, the node follows the address. A pod that has none yet may still have a node. */
const NODE_COLUMN = new RegExp(
  String.raw`(?:(?:\d{1,3}\.){3}\d{1,3}|^${DURATION}\s+<none>)\s+([a-z][\w.-]+)`,
);
const COMMON_STATUSES = [
  'Running',
  'Pending',
  'Completed',
  'Succeeded',
  'Terminating',
  'ContainerCreating',
  'CrashLoopBackOff',
  'ImagePullBackOff',
];
const ENDED = /^(?:Error|Completed)$/;
/** The default `backoffLimit`. */
const JOB_RETRIES = 6;
/** People mark the rows that worry them, also inside a code block. */
const EMPHASIS = /^(?:\*{1,2}|[-=]{1,3}> ?)|\*{1,2}$/g;
/** People blank out the random part of a pod's name. */
const BLANKED_OUT = /(?<=-)X{3,63}(?=[-\s])/g;
const HEADER =
  /^(?:NAME(?:SPACE)?[↑↓]?\s+[A-Z]{2}|LAST ?SEEN\s|FirstSeen\s|Type\s+Reason\s|-{3,}(?:\s+-{3,})+$)/;

/** Reads a row of `kubectl get`, `oc get` or k9s. Rows stand alone, as `grep` leaves no header. */
export function readTableRow(line: Line, collector: Collector, tableKind?: string): boolean {
  if (line.text.length > 1000) return false;
  return HEADER.test(line.text) || readPod(line, collector) || readOther(line, collector, tableKind);
}

/** A paste can end in the middle of a word. */
export function wholeStatus(shown: string): string {
  const [whole = shown, another] = COMMON_STATUSES.filter((status) => status.startsWith(shown));
  return another ? shown : whole;
}

/** A Job may retry in place before it succeeds, and kubectl then shows no time of the last restart. */
function isRetriedJob(name: string, restarts: number, ago: string | undefined): boolean {
  const controller = controllerNamedIn(name)?.kind ?? 'Job';
  return looksLikePodName(name) && controller === 'Job' && restarts <= JOB_RETRIES && ago === undefined;
}

function readPod(line: Line, collector: Collector): boolean {
  const row = POD_ROW.exec(
    line.text.replace(EMPHASIS, '').replace(BLANKED_OUT, (blank) => blank.toLowerCase()),
  );
  if (!row) return false;
  const [, namespace, name = '', ready, total, restartsFirst, word = '', restartsLast, ago, rest = ''] = row;
  // The paste ends too early in the status to tell `Init` from `ImagePullBackOff`.
  if (word.length < 3 && !restartsLast) return true;
  const shown = wholeStatus(word);
  const restarts = Number(restartsFirst ?? restartsLast ?? 0);
  const age = secondsOf(AGE.exec(rest)?.[0]);
  const known = collector.subject({ name, namespace });
  // One pod's restarts never fall as it ages, so this row is from another cluster or namespace.
  const isAnother = restarts < (known.restarts ?? 0) && (age ?? 0) > (known.age ?? Infinity);
  const subject = isAnother ? collector.namesakeOf(known) : known;
  const quote = quoteOf(line);
  // A watch shows how the containers of a deleted pod end.
  const status = subject.status === 'Terminating' && ENDED.test(shown) ? 'Terminating' : shown;
  const hasJustRestarted = restarts > (subject.restarts ?? Infinity);
  subject.status = status;
  subject.containerCount = Number(total);
  subject.restarts = restarts;
  subject.restartedAgo = secondsOf(ago) ?? (hasJustRestarted ? 0 : undefined);
  subject.age = age;
  subject.node ??= NODE_COLUMN.exec(rest)?.[1];
  const finished =
    /^(?:Completed|Succeeded)$/.test(status) && (restarts < 2 || isRetriedJob(name, restarts, ago));
  const running = status === 'Running' && ready === total;
  // The last column of `-o wide` counts the readiness gates that are met.
  const [, gatesMet, gates] = /\s(\d+)\/(\d+)$/.exec(rest) ?? [];
  const gated = running && gatesMet !== gates;
  const well = finished || (running && !gated);
  collector.setReady(subject, well, quote, collector.nextOrder());
  collector.add(subject, {
    kind: 'state',
    text: gated ? 'ReadinessGatesNotReady' : `listed as ${status}${well ? '' : ', not ready'}`,
    quotes: [quote],
    reason: status.replace(/^Init:(?=[A-Z])/, ''),
    exitCode: Number(/ExitCode:(\d+)/.exec(status)?.[1]) || undefined,
  });
  return true;
}

function readOther(line: Line, collector: Collector, tableKind?: string): boolean {
  const quotes: [Line] = [line];
  const node = NODE_ROW.exec(line.text);
  if (node) {
    const subject = collector.subject({ kind: 'Node', name: node[1] });
    collector.setReady(subject, !node[2]?.startsWith('Not'), quoteOf(line), collector.nextOrder());
    collector.add(subject, { kind: 'state', text: `node listed as ${node[2] ?? ''}`, quotes });
    return true;
  }
  const claim = CLAIM_ROW.exec(line.text);
  if (claim && /\d[smhd]$|RW[OX]|<unset>/.test(line.text)) {
    const subject = collector.subject({ kind: 'PersistentVolumeClaim', namespace: claim[1], name: claim[2] });
    subject.status = claim[3];
    collector.add(subject, { kind: 'state', text: `claim is ${claim[3] ?? ''}`, quotes });
    return true;
  }
  const workload = WORKLOAD_ROW.exec(line.text);
  if (!workload) return false;
  const [, namespace, kind = '', name, jobStatus, ready, total, upToDate = total] = workload;
  const subject = collector.subject({
    kind: kindNamed(kind) ?? tableKind ?? (jobStatus && 'Job') ?? collector.prompt?.kind ?? 'Deployment',
    namespace,
    name,
  });
  subject.status = jobStatus ?? subject.status;
  subject.details.desired = total ?? '';
  if (Number(upToDate) < Number(total)) subject.details.upToDate = `${upToDate ?? ''} of ${total ?? ''}`;
  else delete subject.details.upToDate;
  collector.setReady(subject, ready === total, quoteOf(line), collector.nextOrder());
  return true;
}
