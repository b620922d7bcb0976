import { isErrorLevel, type Fact, type Subject } from '../../evidence/model.js';
import { containerOf, isCrashing, lastExit } from '../container-state.js';
import type { RuleContext, Wording, Rule } from '../rule.js';
import { code, restarted, times, who } from '../format/text.js';
import { describe, kubectl, logs } from '../format/commands.js';
import { byMessage } from '../by-message.js';
import {
  EXIT_ON_FAULT,
  EXIT_ON_KILL,
  EXIT_ZERO,
  FAULT_IN_LOG,
  KILL_IN_LOG,
  RESTARTED_AFTER_SUCCESS,
  TOLD_TO_STOP,
  WORKER_KILLED,
} from '../signatures/kubernetes/crash.js';

const SIGNALS: Record<string, string> = {
  132: 'SIGILL',
  133: 'SIGTRAP',
  134: 'SIGABRT',
  135: 'SIGBUS',
  136: 'SIGFPE',
  139: 'SIGSEGV',
};

const SIGNAL_MEANINGS: Record<string, string> = {
  SIGABRT:
    ' The program raises that itself, usually on a failed assertion or a full heap, and prints why just before.',
  SIGBUS:
    " In a container, that most often means that `/dev/shm` (64 MiB by default) or a mapped file's disk is full.",
  SIGSEGV: ' That is a bad memory access, not the memory limit, which would give 137.',
};

const SIGNAL_ADVICE: Record<string, string> = {
  SIGILL:
    "It uses CPU instructions that this node lacks. Use a build for older CPUs, or pass the host's CPU type through to the VM.",
  SIGBUS:
    'Mount an `emptyDir` with `medium: Memory` at `/dev/shm`. If the node has huge pages, request them or turn them off in the app.',
};

const TOO_SOON_FOR_A_PROBE = 3;
const KERNEL_KILLS = 'journalctl -k | grep -i oom  # on the node';

/** A clean shutdown takes a few lines. Many more mean that the app went on, or started again. */
function isLastWordOfRun({ log }: Fact, { ready, status }: Subject): boolean {
  return (log?.calmLinesAfter ?? 0) < 12 && ready !== true && status !== 'Terminating';
}

export const exitCodeOf = ({ fact, container }: RuleContext): number | undefined =>
  fact.exitCode ?? lastExit(container)?.exitCode;
const wasLost = ({ text }: Fact): boolean =>
  /ContainerStatusUnknown|could not be located|terminated: Unknown/.test(text);
export const exitedItself = (fact: Fact, subject: Subject): boolean =>
  !wasLost(fact) && subject.status !== 'Terminating';

/** A process that reports another's end is still alive. */
function isAChilds({ log, text }: Fact): boolean {
  return (
    log !== undefined &&
    /\b(?:child|worker|server process)\b.{0,80}\b(?:exited|terminated|was sent)/i.test(text)
  );
}

function restartsAfterSuccess(fact: Fact, subject: Subject): boolean {
  const container = containerOf(fact, subject);
  if (!container)
    return !subject.ready && ((subject.restarts ?? 0) > 1 || subject.status === 'CrashLoopBackOff');
  if (container.init || lastExit(container)?.exitCode !== 0 || subject.status === 'Succeeded') return false;
  // In a cut description, a `Last State` alone shows that it was started again.
  const isAllWeHave = fact.kind === 'last-state' && !container.state && container.restarts === undefined;
  return isAllWeHave || isCrashing(fact, subject) || (container.restarts ?? 0) > 2;
}

/** A supervisor also kills a worker that is slow to answer, and says so first. */
const WORKER_HUNG =
  /WORKER TIMEOUT|execution timed out|[Hh]ard time limit|killing '\S+' \(\d+\) with SIGKILL/;

function explainWorkerKill(found: RuleContext): Wording {
  const { fact, subject } = found;
  const hang = subject.facts.find(({ log, text }) => log?.id === fact.log?.id && WORKER_HUNG.test(text));
  const killed = `One of the app's processes ended on \`SIGKILL\`${times(fact)}.`;
  const title = "Something killed one of the app's processes";
  if (hang)
    return {
      title,
      summary: `${killed} Its supervisor also reports a timeout, and kills a worker that takes too long, so this need not be memory.`,
      advice: "Find the call that is slow, or raise the supervisor's timeout.",
      support: [hang],
    };
  return {
    title,
    summary: `${killed} That is most often the kernel, when the container reaches its memory limit. While the main process lives on, Kubernetes shows no restart and no \`OOMKilled\`.`,
    advice: "If the node's kernel log confirms it, raise the memory limit or run fewer workers.",
    commands: [KERNEL_KILLS],
  };
}

function explainKill(found: RuleContext): Wording {
  if (WORKER_KILLED.some(({ pattern }) => pattern.test(found.fact.text))) return explainWorkerKill(found);
  const status = exitCodeOf(found);
  const wasAsked = status === 143 || TOLD_TO_STOP.some(({ pattern }) => pattern.test(found.fact.text));
  const summary = `${who(found)} ended on ${code(wasAsked ? 'SIGTERM' : 'SIGKILL')}${status === 137 || status === 143 ? ` (${status})` : ''}, and nothing here shows an OOM kill or a failed probe.${restarted(found)}`;
  const isSamePod = found.fact.log?.previous === true || found.fact.kind === 'last-state';
  if (wasAsked)
    return {
      summary,
      advice: `That signal is a request to stop, which the kernel's OOM killer never sends. ${isSamePod ? 'It was restarted in the same pod, so look in the events for a probe kill: a rollout or a drain would have replaced the pod.' : 'Look in the events for a probe kill, a rollout, a scale-down or a node drain.'}`,
      commands: [found.subject.eventsListed ? kubectl(found, 'get events') : describe(found)],
    };
  if (found.fact.log && /\d Killed /.test(found.fact.text))
    return {
      summary:
        "The start script reports that a program of its own got `SIGKILL`. A probe's kill would have ended the script too, so this is most likely the kernel, at the container's memory limit.",
      advice: "If the node's kernel log confirms it, raise the memory limit, or lower the program's heap.",
      commands: [KERNEL_KILLS],
    };
  const ranFor = lastExit(found.container)?.ranFor;
  const limit = found.container?.limits.memory;
  if (ranFor !== undefined && ranFor < TOO_SOON_FOR_A_PROBE)
    return {
      summary: `${summary} It ran for less than ${TOO_SOON_FOR_A_PROBE} seconds, which is too soon for most probes to have killed it.`,
      advice: limit
        ? `Most likely it needs more than its memory limit of ${code(limit)} just to start: Kubernetes does not always report so early an OOM kill. Raise the limit, or look in the node's kernel log first.`
        : "Its log may show a failed start that the runtime reports as 137. If it is empty, look in the node's kernel log for an OOM kill, which Kubernetes does not always report.",
      commands: [...(limit ? [] : [logs(found, true)]), KERNEL_KILLS],
    };
  return {
    summary,
    advice:
      "Look in the pod's events for a probe kill, and in the node's kernel log for the OOM kill of a child process, which Kubernetes does not always report.",
    commands: [found.subject.eventsListed ? KERNEL_KILLS : describe(found)],
  };
}

export const CRASH_RULES: Rule[] = [
  {
    id: 'crash.signal',
    title: 'The program crashed on a signal',
    stage: 'run',
    match: [...byMessage('cluster', EXIT_ON_FAULT, 'effect'), ...byMessage('app', FAULT_IN_LOG, 'effect')],
    fetch: ['node', 'revisions'],
    explain(found) {
      const signal =
        SIGNALS[exitCodeOf(found) ?? Number(found.pick(/(?:with|code|status) (13[2-9])\b/))] ??
        found.pick(/\b(SIG[A-Z]{3,4})\b/) ??
        (found.pick(/(illegal|x86-64-v|AVX)/i)
          ? 'SIGILL'
          : found.pick(/(seg)(?:mentation )?fault/i) && 'SIGSEGV');
      return {
        summary: `${isAChilds(found.fact) ? "One of the app's processes" : who(found)} died of ${code(signal, 'a fatal signal')}, a fault in native code.${restarted(found)}${SIGNAL_MEANINGS[signal ?? ''] ?? ''}`,
        advice:
          SIGNAL_ADVICE[signal ?? ''] ??
          "Go back to the last image that worked, and check that this one suits the node's CPU and C library.",
        commands: [logs(found, true)],
      };
    },
  },
  {
    id: 'crash.exits-zero',
    title: 'The container finishes, and Kubernetes starts it again',
    stage: 'run',
    match: [
      ...byMessage('cluster', EXIT_ZERO, 'hint', restartsAfterSuccess),
      ...byMessage('app', RESTARTED_AFTER_SUCCESS, 'hint'),
    ],
    fetch: ['revisions'],
    explain: (found) => ({
      summary: `${who(found)} exits with code 0, but this kind of pod is meant to keep running.${restarted(found)} Nothing has crashed: usually the command is a shell with nothing to do, or puts its server in the background.`,
      advice: 'Run the server in the foreground, or use a Job if the work is meant to end.',
      commands: [logs(found, true)],
    }),
  },
  {
    id: 'crash.killed',
    title: 'Something killed the container',
    stage: 'run',
    match: [
      ...byMessage('cluster', EXIT_ON_KILL, 'hint', exitedItself),
      ...byMessage('app', WORKER_KILLED, 'hint'),
      ...byMessage('app', KILL_IN_LOG, 'hint'),
      ...byMessage('app', TOLD_TO_STOP, 'effect', isErrorLevel),
      ...byMessage('app', TOLD_TO_STOP, 'symptom', isLastWordOfRun),
    ],
    fetch: ['node'],
    explain: explainKill,
  },
];
