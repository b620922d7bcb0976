import { messageOf } from '../../evidence/logs/message.js';
import type { Fact, Probe, ProbeKind } from '../../evidence/model.js';
import { lastExit } from '../container-state.js';
import { code, counted, innermost } from '../format/text.js';
import { meaningIn } from '../meanings/meaning.js';
import { PROBE_COMMAND_ERRORS } from '../meanings/probe.js';
import type { RuleContext } from '../rule.js';
import type { Signature } from '../signatures/signature.js';
import { PROBE_ANSWERS } from './signatures.js';
import { whereToChange } from '../kubectl/owner.js';
import { patchContainer } from '../kubectl/template.js';

interface Failure {
  /** Goes on from "The probe ...". */
  how: string;
  advice: string;
  restartMayHelp?: boolean;
  /** The change to the probe, where the evidence gives it. */
  commands?: string[];
}

/** One failing probe, with the kubelet's last word on it. */
interface Miss {
  kind: ProbeKind;
  found: RuleContext;
  fact?: Fact;
  text: string;
  probe?: Probe;
  port?: string;
  /** Such as " on `/healthz` (port 8080)". */
  on: string;
}

const PROBE_KINDS: ProbeKind[] = ['liveness', 'readiness', 'startup'];
const EVENT_LIFETIME = 3600;
/** Few apps start in less than this many seconds. */
const SHORT_ALLOWANCE = 15;
const TIMED_OUT = /timed out|[ .]timeout\b(?!=)|deadline/i;

/** Why a probe fails, and what to do about it. */
export function probeFailure(kind: ProbeKind, found: RuleContext): Failure & { fact?: Fact } {
  const failed = new RegExp(`${kind} probe (?:failed|error:)`, 'i');
  const misses = found.subject.facts.filter(({ text }) => failed.test(text));
  const probe = found.container?.probes[kind];
  const missOf = (fact: Fact | undefined): Miss => {
    const text = fact?.text ?? '';
    const port = /(?:\.\d{1,3}|\]|localhost):(\d{2,5})\b/.exec(text)?.[1] ?? probe?.port;
    const path = probe?.path ?? /https?:\/\/[^/\s]+(\/[^\s":]*)/.exec(text)?.[1];
    return {
      kind,
      found,
      fact,
      text,
      probe,
      port,
      on: `${path ? ` on ${code(path)}` : ''}${port ? ` (port ${port})` : ''}`,
    };
  };
  // While a container restarts its probe is refused, which says less than the answer that it got before.
  const miss = missOf(misses.slice(-10).findLast((fact) => wrongProtocol(missOf(fact))) ?? misses.at(-1));
  const failure =
    wrongAddress(miss) ??
    wrongPort(miss) ??
    wrongProtocol(miss) ??
    tooImpatient(miss) ??
    badStatus(miss) ??
    noAnswer(miss);
  return { ...failure, fact: miss.fact };
}

function says({ text }: Miss, signatures: Signature[]): boolean {
  return signatures.some(({ pattern }) => pattern.test(text));
}

/** The container's other probes of the same port have the same mistake, and would fail next. */
function patchProbe({ found, probe }: Miss, field: string, value: string | number): string[] {
  if (!probe?.action) return [];
  const paths = PROBE_KINDS.flatMap((kind) => {
    const other = found.container?.probes[kind];
    const hasField = field === 'port' || other?.action === probe.action;
    return other?.action && other.port === probe.port && hasField
      ? [[`${kind}Probe`, other.action, field]]
      : [];
  });
  return patchContainer(found, paths, value);
}

/** The lines of the probed container's log. */
function logOf({ subject, container }: RuleContext): Fact[] {
  return subject.facts.filter(
    (line) => line.kind === 'log' && (line.container ?? container?.name) === container?.name,
  );
}

/** Port 80 is not in `:8080`. */
function hasNumber(text: string, number: string): boolean {
  return text.split(/\D+/).includes(number);
}

function wrongAddress({ text, port, found, on }: Miss): Failure | undefined {
  if (!port || !text.includes('refused')) return undefined;
  const listeners = logOf(found).filter(
    (line) => line.log?.tone === 'ready' && line.text.includes(`:${port}`) && hasNumber(line.text, port),
  );
  // Many apps print `localhost` whatever they listen on.
  if (listeners.length === 0 || !listeners.every((line) => line.text.includes(`127.0.0.1:${port}`)))
    return undefined;
  return {
    how: `is refused${on} by an app that listens on \`127.0.0.1\` only`,
    advice: "Have the app listen on `0.0.0.0`: the kubelet and Services call the pod's own address.",
  };
}

function wrongPort(miss: Miss): Failure | undefined {
  const { kind, found, text, port } = miss;
  const { container, subject } = found;
  const ports = container?.ports ?? [];
  const isUnanswered = text.includes('refused') || TIMED_OUT.test(text);
  if (!isUnanswered || !port || !/^\d+$/.test(port) || ports.length === 0 || ports.includes(port))
    return undefined;
  // Probes that agree on an undeclared port may well be right, and then a timeout is the app's.
  const agree = PROBE_KINDS.some((other) => other !== kind && container?.probes[other]?.port === port);
  const isListening = subject.facts.some(
    ({ log, text: line }) => log?.tone === 'ready' && hasNumber(line, port),
  );
  if (isListening || (agree && !text.includes('refused') && !text.includes('failed to connect')))
    return undefined;
  return {
    how: `${text.includes('refused') ? 'is refused' : 'cannot connect'} on port ${port}, while the container declares ${ports.join(', ')}`,
    advice: `Set the probe's port to ${ports.length === 1 ? (ports[0] ?? '') : 'the one that the app serves its health check on'}.${whereToChange(found)}`,
    commands: ports.length === 1 ? patchProbe(miss, 'port', Number(ports[0])) : [],
  };
}

function wrongProtocol(miss: Miss): Failure | undefined {
  const port = miss.port ?? 'PORT';
  const speaks = (protocol: string, probe: string, advice: string): Failure => ({
    how: `uses the wrong protocol: it sends ${probe}${miss.on}, and that port ${protocol}`,
    advice,
  });
  if (says(miss, PROBE_ANSWERS.http2))
    return speaks(
      'answers as a gRPC (HTTP/2) server does',
      'HTTP/1.1',
      `Replace \`httpGet\` with \`grpc: {port: ${port}}\`, or with \`tcpSocket\` if the app has no gRPC health service.`,
    );
  if (says(miss, PROBE_ANSWERS.tls))
    return {
      ...speaks('expects TLS', 'plain HTTP', 'Set `scheme: HTTPS` in the probe.'),
      commands: patchProbe(miss, 'scheme', 'HTTPS'),
    };
  if (says(miss, PROBE_ANSWERS.plainHttp))
    return {
      ...speaks('serves plain HTTP', 'HTTPS', 'Remove `scheme: HTTPS` from the probe.'),
      commands: patchProbe(miss, 'scheme', 'HTTP'),
    };
  if (says(miss, PROBE_ANSWERS.notHttp))
    return speaks(
      'does not speak HTTP',
      'HTTP',
      `Replace \`httpGet\` with \`tcpSocket: {port: ${port}}\`, or with a command that runs the app's own check.`,
    );
  if (says(miss, PROBE_ANSWERS.noHealthService))
    return speaks(
      'has no gRPC health service',
      'a gRPC health check',
      'Register `grpc.health.v1.Health` in the app, or use a `tcpSocket` probe.',
    );
  return undefined;
}

/** The seconds from a container's start to the miss that gets it killed. */
function allowanceOf({ kind, probe, found }: Miss): number | undefined {
  const isGuarded = kind === 'readiness' || (kind === 'liveness' && found.container?.probes.startup);
  return probe && !isGuarded ? probe.delay + probe.period * probe.failures : undefined;
}

function moreTime({ kind, probe }: Miss): string {
  return kind === 'startup'
    ? 'raise its `failureThreshold`'
    : `add a \`startupProbe\` with the same check and \`failureThreshold: 30\`, or raise \`initialDelaySeconds\`${probe ? ` from ${probe.delay}` : ''}`;
}

function tooImpatient(miss: Miss): Failure | undefined {
  const { probe, text, found } = miss;
  const allowed = allowanceOf(miss);
  const isNotUp = text.includes('refused') || TIMED_OUT.test(text);
  // A container that ran for long had started, and hung later.
  const ranFor = lastExit(found.container)?.ranFor ?? 0;
  if (!probe || allowed === undefined || allowed > SHORT_ALLOWANCE || !isNotUp || ranFor > allowed + 60)
    return undefined;
  return {
    how: `gives the app only about ${counted(allowed, 'second')} to answer${miss.on}: a delay of ${probe.delay} s, then ${counted(probe.failures, 'failure')} at ${probe.period} s apart`,
    advice: `Give it time to start: ${moreTime(miss)}.${probe.failures === 1 ? ' With `failureThreshold: 1`, one slow answer kills it, so raise that too.' : ''}`,
  };
}

function badStatus({ kind, text, on, fact, found, probe }: Miss): Failure | undefined {
  const status = /statuscode: (\d+)/.exec(text)?.[1];
  if (!status) return undefined;
  const how = `gets ${status}${on}`;
  if (status === '404' && fact && passedAtFirst(fact, found, probe))
    return {
      how: `${how}, and did not at first`,
      advice: 'The app seems to have lost that route. A new pod may have it again.',
      restartMayHelp: true,
    };
  if (status === '404') return { how, advice: 'Point the probe at a path that the app serves.' };
  if (status === '400')
    return {
      how,
      advice:
        "Check the probe's protocol: a port that expects TLS answers plain HTTP with 400. Otherwise the app rejects its `Host` header.",
    };
  if (status.startsWith('4'))
    return { how, advice: 'Let the probe through without credentials, and check its scheme and path.' };
  const complaint = logOf(found).findLast(({ log }) => log?.tone === 'trouble' && log.calmLinesAfter < 3)?.log
    ?.root;
  if (complaint)
    return {
      how,
      advice: `The app calls itself unhealthy, and its log ends on ${code(messageOf(complaint.text))}. Start there.${kind === 'liveness' && complaint.peer ? ' A liveness probe should not check other services, as a restart does not bring them back.' : ''}`,
      restartMayHelp: !complaint.peer,
    };
  return {
    how,
    advice: 'The app calls itself unhealthy. Its log should name the check that fails.',
    restartMayHelp: true,
  };
}

function noAnswer(miss: Miss): Failure {
  const { text, on, probe } = miss;
  const allowed = allowanceOf(miss);
  const ifSlow =
    miss.kind === 'readiness'
      ? ''
      : ` If it is only slow to start, ${moreTime(miss)}.${allowed ? ` It gets about ${allowed} seconds now.` : ''}`;
  if (text.includes('refused'))
    return {
      how: `is refused${on}: nothing listens there`,
      advice: `Check that the app listens on that port, on \`0.0.0.0\`.${ifSlow}`,
    };
  if (says(miss, PROBE_ANSWERS.noGrpc))
    return {
      how: `gets no gRPC connection${on}`,
      advice: `Check that this port speaks plain gRPC, and use \`httpGet\` or \`tcpSocket\` if it has another protocol.${ifSlow}`,
    };
  if (says(miss, PROBE_ANSWERS.closed))
    return {
      how: `has its connection closed${on} with no HTTP answer`,
      advice:
        'Check that this port speaks plain HTTP, and use `scheme: HTTPS`, `grpc` or `tcpSocket` if it has another protocol.',
    };
  if (TIMED_OUT.test(text)) {
    return {
      how: `gets no answer${on}${probe ? ` within ${probe.timeout} s` : ' in time'}`,
      advice:
        'The app hangs or is short of CPU. Check its log and CPU limit, and raise `timeoutSeconds` if it is only slow.',
      restartMayHelp: true,
    };
  }
  const said = text.replace(/^.{0,400}?probe (?:failed|error):? ?/i, '');
  const meaning = miss.fact && meaningIn(PROBE_COMMAND_ERRORS, { ...miss.found, fact: miss.fact });
  return {
    how: said ? `fails with ${code(innermost(said))}` : `fails${on}`,
    advice: meaning
      ? `${meaning.means} ${meaning.advice}`
      : `Read the app's log, and run the probe's check by hand in the container.${said ? '' : ifSlow}`,
  };
}

/** A probe that passes leaves no event. It shows as a gap between the start and the first failure. */
function passedAtFirst(failure: Fact, { subject }: RuleContext, probe: Probe | undefined): boolean {
  const began = failure.firstAge;
  if (!probe || began === undefined) return false;
  const before = subject.facts.flatMap((fact) =>
    fact !== failure && /^(?:Started|Unhealthy)$/.test(fact.reason ?? '') ? (fact.age ?? []) : [],
  );
  // With the start's event expired, the pod is older than any failure that began within the hour.
  // Beside one of these, it was only left out of the paste.
  const isYoung = subject.facts.some(({ reason = '' }) =>
    /^(?:Scheduled|Pulled|Created|Killing)$/.test(reason),
  );
  if (before.length === 0) return subject.eventsListed === true && !isYoung && began < EVENT_LIFETIME;
  return Math.min(...before) - began > probe.delay + probe.period * 2;
}
