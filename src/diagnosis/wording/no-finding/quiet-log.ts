import { messageOf } from '../../../evidence/logs/message.js';
import { isLoopback } from '../../../evidence/logs/peer.js';
import { printedLines } from '../../../evidence/logs/printed.js';
import { isHealthCheck, requestIn } from '../../../evidence/logs/requests.js';
import { saysHowToStop, soundsLikeTrouble } from '../../../evidence/logs/tone.js';
import type { Fact, Subject } from '../../../evidence/model.js';
import { code, codes, sentences } from '../../../rules/format/text.js';
import { answersRequests, coversTime, spanOf } from './log-span.js';

/** What a log with no failure still shows: how far the app got, and what that rules out. */
export interface QuietReading {
  means: string;
  /** The line that shows it. */
  line: Fact;
  /** If the app crashes, these lines are not the ones that say why. */
  wantsLastRun?: boolean;
}

type Reader = (lines: Fact[]) => QuietReading | undefined;

/** How a log ends is read from this many of its last lines. */
const END = 6;
const STOPS =
  /\b(?:shut(?:ting)? ?down|exiting|terminating|going to quit|killing all|stopping (?:\S+ ){0,3}(?:workers|server|manager))\b/i;

/** An app also speaks of its shutdown as it starts, when it sets a handler up. */
const ONLY_PREPARES = /\b(?:enabled|registered|handlers?|hooks?|timeout|waiting for SIG\w+)\b/i;

const FAILED_CHECK = /\b(?:health ?check|liveness(?: probe| check)?) (?:has )?failed/i;

const stopped: Reader = (lines) => {
  const end = lines.slice(-END);
  const stops = end.filter(
    ({ text }) => STOPS.test(text) && !ONLY_PREPARES.test(text) && !saysHowToStop(text),
  );
  const line = stops.at(-1);
  if (!line || end.some(({ order, log }) => order > line.order && log?.tone === 'ready')) return undefined;
  const isLast = end.every(({ order, log }) => order <= line.order || log?.tone === 'plain');
  if (!isLast && stops.length < 2 && !line.text.includes('SIGTERM')) return undefined;
  const missed = lines.findLast(({ order, text }) => order < line.order && FAILED_CHECK.test(text));
  return {
    line,
    means: sentences(
      'It ends in an orderly shutdown, which an OOM kill leaves no time for.',
      missed
        ? `Its health check fails before that (${code(messageOf(missed.text))}), so its liveness probe most likely stopped it.`
        : 'Unless its work was done, something asked it to stop: a rollout, an eviction or a failed probe.',
    ),
  };
};

const DONE =
  /^(?:all )?done\b|\b(?:job|run|backup|export|import|sync|task)s? (?:\w+ )?(?:completed|finished|done)\b/i;

const finished: Reader = (lines) => {
  const line = lines.at(-1);
  return line && line.count === 1 && DONE.test(messageOf(line.text))
    ? {
        line,
        means:
          'It ends by saying that its work is done. If it then exits, that is right for a Job, and in any other workload it is restarted and shows as `CrashLoopBackOff`.',
      }
    : undefined;
};

const ranBefore: Reader = (lines) => {
  const line = lines.at(-1);
  return line?.log?.previous
    ? {
        line,
        means:
          'That run has ended, and its log gives no reason. A program that fails usually says so, so it was most likely killed, for memory or by a probe. The exit code tells which.',
      }
    : undefined;
};

const LEASE =
  /attempting to acquire leader lease|lock is held by|failed to acquire lease|successfully acquired lease|became leader/i;

const standsBy: Reader = (lines) => {
  const line = lines.findLast(({ text }) => LEASE.test(text));
  if (!line || /acquired|became/.test(line.text) || !lines.slice(-END).includes(line)) return undefined;
  const holder = lines.map(({ text }) => /lock is held by ([a-z\d.-]+)/.exec(text)?.[1]).findLast(Boolean);
  return {
    line,
    means: `It waits for the leader lease, as a standby replica does, and does no work until it has it. What you look for is most likely in the log of the leader${holder ? `, ${code(holder)}` : ''}.`,
  };
};

const PASSED_PROBE = /" [23]\d\d .{0,200}kube-probe\//;

const answersProbes: Reader = (lines) => {
  const line = lines.slice(-END).findLast(({ text }) => PASSED_PROBE.test(text));
  if (!line) return undefined;
  const isIdle = lines.every(({ text }) => !requestIn(text) || isHealthCheck(text));
  return {
    line,
    means: sentences(
      `The kubelet's probe passes${line.last ? ` up to ${line.last}` : ''}.`,
      isIdle &&
        'Only probes and scrapes reach the app here, so a request that failed in that time most likely never got to this pod: look at its Service or Ingress.',
    ),
  };
};

const tracesScript: Reader = (lines) => {
  const [before, line] = [lines.at(-2), lines.at(-1)];
  if (!line || !/^\++ /.test(line.text)) return undefined;
  if (/^\++ exit 0$/.test(line.text))
    return {
      line,
      means:
        'Its script ends with success. That is right for an init container or a Job. Any other container is then restarted.',
    };
  if (/^\++ exit [1-9]/.test(line.text))
    return {
      line,
      means: `Its start script gives up${before ? ` after ${code(before.text.replace(/^\++ /, ''))}, so look at what that checks` : ''}. The app itself has not started.`,
    };
  return {
    line,
    means: line.text.startsWith('+ exec ')
      ? 'Its start script has handed over to the program, which has printed nothing yet.'
      : 'It ends in the trace of its start script, so the app itself has not started. If the log stops there, that command hangs or ended the script.',
  };
};

const controls: Reader = (lines) => {
  const line = lines.findLast(({ text }) => /Starting (?:EventSource|workers)\b/.test(text));
  if (!line) return undefined;
  if (line.text.includes('workers'))
    return {
      line,
      means:
        "Its controller's workers have started, so it can reach the Kubernetes API and list what it watches. If an object is not acted on, that object's status and events are the place to look.",
    };
  return lines.slice(-END).includes(line)
    ? {
        line,
        means:
          'Its controller is still filling its caches, and has started no workers. That takes seconds. If it stays there, a CRD or an RBAC permission is usually missing.',
      }
    : undefined;
};

const ADDRESS =
  /\b(?:on|at|address)[ =:"]{1,4}(?:port[ =:]{1,2}|(?:\w{3,5}:\/\/)?(\[[\da-f:]{2,40}\]|[\w.*-]{0,100}):)(\d{2,5})\b/i;

const listens: Reader = (lines) => {
  const listeners = lines.flatMap((line) => {
    const [, host, port] = (line.log?.tone === 'ready' && ADDRESS.exec(line.text)) || [];
    return port ? { line, port, isLocal: host !== '0.0.0.0' && isLoopback(host) } : [];
  });
  const open = listeners.filter(({ isLocal }) => !isLocal);
  const [first] = open.length > 0 ? open : listeners;
  // A request that it has answered shows more than the address that it prints.
  if (!first || lines.some(({ text }) => requestIn(text))) return undefined;
  return {
    line: first.line,
    means: first.isLocal
      ? `It says that it listens on port ${first.port} of localhost, which only containers of the same pod can reach. That is right for a sidecar, but a Service or a probe needs \`0.0.0.0\`.`
      : `If callers can't reach it, check that its Service's \`targetPort\` and its probes name a port that it listens on: ${codes([...new Set(open.map(({ port }) => port))])}.`,
  };
};

const STARTING =
  /\b(?:starting|initiali[sz]ing|bootstrap(?:ping)?|loading|reading config|welcome to)\b|\bversion\b.{0,12}\d\.\d/i;
/** A start-up is known by more than one such line, or by one in a log of no more lines than this. */
const SHORT_LOG = 2;
const LONGEST_START = { lines: 60, seconds: 120 };

function showsWork({ log, text, count, first, last }: Fact): boolean {
  const isUp = log?.tone === 'ready' || /\b(?:server|is|are) up\b|\bstarted \w+ (?:in|at)\b/i.test(text);
  // A start-up repeats itself too, but within the second.
  const recurs = count > 1 && !STARTING.test(text) && (!first || first !== last);
  return isUp || requestIn(text) !== undefined || recurs;
}

const stillStarts: Reader = (lines) => {
  const line = lines.at(-1);
  const signs = lines.filter(({ text }) => STARTING.test(text)).length;
  if (!line || signs < (lines.length > SHORT_LOG ? 2 : 1) || lines.some(showsWork)) return undefined;
  if (lines.length > LONGEST_START.lines || spanOf(lines) > LONGEST_START.seconds) return undefined;
  return {
    line,
    wantsLastRun: true,
    means: sentences(
      'This reads as its start-up, and I see no line that says that it is up. If it restarts and each run ends there, suspect a probe that gives it too little time, or its memory limit.',
      lines.some(({ text }) => /Welcome to the Bitnami|INFO +==> /.test(text)) &&
        "Bitnami's start scripts also hide their own errors unless `BITNAMI_DEBUG` is `true`.",
    ),
  };
};

const cameUp: Reader = (lines) => {
  const line = lines.findLast(({ log }) => log?.tone === 'ready');
  if (!line) return undefined;
  return {
    line,
    means:
      line.count > 1 && line.first !== line.last
        ? `It says ${line.count} times that it has come up, so this is more than one run, worker or replica. If these are runs of one container, something stops it without an error: a probe, its memory limit or a rollout.`
        : 'It has come up, so it got past its settings and whatever it checks as it starts. What can still fail is a probe, its memory limit, or a call that it makes later.',
  };
};

const waits: Reader = (lines) => {
  const line = lines.at(-1);
  return line?.log?.tone === 'retry' &&
    /\b(?:waiting(?! for (?:SIG|conn|req|client|message|job|work|event))|connecting)\b/i.test(line.text) &&
    !soundsLikeTrouble(line.text)
    ? {
        line,
        means: `It ends with ${code(messageOf(line.text))}. If nothing follows, the trouble is with what it waits for, not with this pod.`,
      }
    : undefined;
};

/** How it ends says more than how it began. */
const READERS = [
  stopped,
  finished,
  ranBefore,
  standsBy,
  answersProbes,
  tracesScript,
  waits,
  controls,
  answersRequests,
  listens,
  stillStarts,
  cameUp,
  coversTime,
];

export function readQuietLog(subject: Subject): QuietReading | undefined {
  const lines = printedLines(subject).filter(({ log, text }) => !log?.tool && /\w/.test(text));
  return READERS.reduce<QuietReading | undefined>((found, read) => found ?? read(lines), undefined);
}
