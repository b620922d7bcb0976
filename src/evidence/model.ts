import type { ObjectInventory } from './objects/inventory.js';
import type { Quote } from './source.js';

export type Level = 'info' | 'warning' | 'error' | 'fatal';

/** One thing that the evidence says. Rules match `text`; replies show `quotes`. */
export interface Fact {
  kind: 'state' | 'last-state' | 'event' | 'log' | 'chat';
  text: string;
  quotes: [Quote, ...Quote[]];
  /** Where it last occurs, counted over all sources. */
  order: number;
  count: number;
  container?: string;
  reason?: string;
  exitCode?: number;
  level?: Level;
  /** Events: seconds since it was last and first seen, and the seconds over which it recurred. */
  age?: number;
  firstAge?: number;
  over?: number;
  /** Events read as objects: when it was first and last seen, in epoch milliseconds. */
  dates?: number[];
  /** Logs: the clock time of its first and last occurrence. */
  first?: string;
  last?: string;
  /** Logs: the record that the line is part of. */
  log?: LogRecord;
  /** Logs: the other end of the call that failed. */
  peer?: Peer;
}

/** How the app is doing, going by one record. `ready` is the end of its start-up, and `plain` is bare text. */
export type Tone = 'trouble' | 'retry' | 'shutdown' | 'plain' | 'work' | 'success' | 'ready';

/** A log line with its continuation, such as a stack trace. Its repeats are folded into it. */
export interface LogRecord {
  /** The stream that it is in: one run of one container. */
  id: number;
  /** That run has ended. */
  previous: boolean;
  /** What its carrier calls the stream where it names no pod, such as a service. */
  label?: string;
  /** It stands below a command line of this tool. */
  tool?: 'kubectl' | 'helm';
  /** It stands below any command other than `kubectl logs`, so it may be that command's own. */
  isOutput?: boolean;
  tone: Tone;
  /** Outermost first, without stack frames. */
  lines: Fact[];
  /** The line of the innermost error. */
  root?: Fact;
  hasTrace: boolean;
  /** Python's frames end before the line that names their error. */
  isCutOff?: boolean;
  /** The file and line, in the app's own code, at which it was raised. */
  place?: string;
  /** The line of code that raised it, where a traceback quotes that. */
  code?: string;
  /** How many lines of normal work follow its last repeat, and about how many lie between two repeats. */
  calmLinesAfter: number;
  gap: number;
  /** Its stream holds more than one date, so clock times do not show how far apart two lines are. */
  spansDays?: boolean;
  /** Its stream is so long that routine lines of its middle were only counted. */
  isSkimmed?: boolean;
  /** None of those later lines is more than a health check. */
  isIdleAfter: boolean;
}

/** As the error names it: `host` is a name or an address. */
export interface Peer {
  host?: string;
  port?: number;
}

export interface ContainerState {
  phase: 'waiting' | 'running' | 'terminated';
  reason?: string;
  exitCode?: number;
  /** How long it ran, in seconds. */
  ranFor?: number;
  /** As the API writes times. */
  finishedAt?: string;
}

export type ProbeKind = 'liveness' | 'readiness' | 'startup';

export interface Probe {
  /** The field that holds its port, such as `httpGet`. */
  action?: string;
  port?: string;
  path?: string;
  delay: number;
  period: number;
  timeout: number;
  failures: number;
}

export interface Container {
  name: string;
  init: boolean;
  /** It runs beside the app, but stands among the `initContainers`. */
  sidecar?: boolean;
  image?: string;
  command?: string;
  ports: string[];
  /** The keys of Secrets and ConfigMaps that its env names. */
  keysUsed?: { kind: string; name?: string; key: string }[];
  /** It has a container ID. */
  wasCreated?: boolean;
  /** Its settings were shown, so a limit that is not listed is not set. */
  hasSettings?: boolean;
  limits: Record<string, string>;
  requests: Record<string, string>;
  probes: Partial<Record<ProbeKind, Probe>>;
  state?: ContainerState;
  lastState?: ContainerState;
  ready?: boolean;
  restarts?: number;
  /** Seconds since its last restart. */
  restartedAgo?: number;
}

/** A pod or another object, with all that the evidence says of it. Absent means unknown. */
export interface Subject {
  kind?: string;
  /** The `--context` of the pasted command that showed it. */
  context?: string;
  namespace?: string;
  name?: string;
  node?: string;
  /** Only its events name the node, so the text is no description of the pod. */
  nodeIsFromEvents?: boolean;
  /** Its description says so, and does not merely leave the node out. */
  hasNoNode?: boolean;
  /** What its description says. A pod gets its IP once its sandbox is set up. */
  hasIP?: boolean;
  owner?: { kind: string; name: string };
  serviceAccount?: string;
  labels: Record<string, string>;
  nodeSelector?: Record<string, string>;
  pullSecrets?: string[];
  /** The pod-level limit, which all its containers share. */
  memoryLimit?: string;
  finalizers?: string[];
  gates?: string[];
  claims: string[];
  gracePeriod?: number;
  restartPolicy?: string;
  containers: Container[];
  /** From a listing, which names none of them. */
  containerCount?: number;
  /** The phase, or the STATUS column. */
  status?: string;
  /** Ready, or finished with success. */
  ready?: boolean;
  /** The line that shows `ready`. */
  readyQuote?: Quote;
  restarts?: number;
  /** Seconds since the last restart. */
  restartedAgo?: number;
  createdAt?: string;
  /** Seconds since it was created. */
  age?: number;
  /** A Ready pod of the same workload, listed after the person changed something. */
  replacedBy?: { row: Fact; changedAt: number };
  /** It was described or printed whole, not just listed. */
  detailed: boolean;
  /** It was printed as YAML or JSON. */
  isManifest?: boolean;
  /** Its events were listed, even if there were none. */
  eventsListed?: boolean;
  /** Its loose lines are known to be a log, from the command or the carrier that they came with. */
  logShown?: boolean;
  /** The container whose log kubectl chose to show, and the pod's others, apart from init containers. */
  defaulted?: { shown: string; others: string[] };
  /** The containers whose log was read from the cluster, and held nothing. */
  emptyLogs?: string[];
  /** Figures of the objects around a pod: a node's taints, a claim's class, a quota's use. */
  details: Record<string, string>;
  facts: Fact[];
}

export interface Evidence {
  subjects: Subject[];
  inventory: ObjectInventory;
  /** Rows that no rule judges, with the heading of the column that reports trouble. */
  troubledRows: (Quote & { heading: string })[];
  /** What differs from the last revision that worked. */
  changes?: { revision: string; lines: string[] };
  gaps: string[];
  /** Some of the text has the shape of kubectl output or of a log. */
  recognised: boolean;
  /** kubectl says that it has created or configured an object there. */
  applied?: { namespace?: string };
}

/** No real pod comes near this. It keeps a hostile paste from costing time. */
export const MAX_CONTAINERS = 200;

export function newContainer(name: string, init: boolean): Container {
  return { name, init, ports: [], limits: {}, requests: {}, probes: {} };
}

export function isErrorLevel({ level }: Pick<Fact, 'level'>): boolean {
  return level === 'error' || level === 'fatal';
}

export function isPod(subject: Subject): boolean {
  return (subject.kind ?? 'Pod') === 'Pod';
}

/** What a subject is called in the facts about its phase, such as "claim is Pending". */
export function nounFor(subject: Subject): string {
  if (isPod(subject)) return 'pod';
  return subject.kind === 'PersistentVolumeClaim' ? 'claim' : 'object';
}
