import { printedLines } from '../../evidence/logs/printed.js';
import type { Fact, Subject } from '../../evidence/model.js';
import { inWords } from '../../kube/durations.js';
import { explainAccessLog, PROBE_IN_ACCESS_LOG, hasNotPassedSince } from './access-log.js';
import { containerOf, isCrashing, lastExit, PROBE_KILL, says } from '../container-state.js';
import { by, bySignatures, type Matcher, type Rule, type Wording } from '../rule.js';
import { listingClue } from '../listing/clues.js';
import { probeFailure } from './explain.js';
import { PROBE_KILLS, PROBE_MISSES, UNMET_GATE } from './signatures.js';
import { code, codes, restarted, SEND_OUTPUT, times, who } from '../format/text.js';
import { describe, kubectl, logs, podName, sh } from '../format/commands.js';

/** A probe that fails while its container exits by itself is only a witness. */
function mayHaveKilled(fact: Fact, subject: Subject): boolean {
  const exit = lastExit(containerOf(fact, subject))?.exitCode;
  return exit === undefined || [0, 137, 143].includes(exit);
}

function hasRestarted(fact: Fact, subject: Subject): boolean {
  return (containerOf(fact, subject)?.restarts ?? subject.restarts ?? 0) > 0 || isCrashing(fact, subject);
}

/** The kubelet goes on probing a container that it is stopping. */
function beganAtShutdown({ age, firstAge = age }: Fact, subject: Subject): boolean {
  if (firstAge === undefined || !says(subject, /^Killing: Stopping container/)) return false;
  const step = subject.facts.findLast(({ reason }) => reason === 'Killing' || reason === 'Started');
  return step?.reason === 'Killing' && step.count === 1 && firstAge <= (step.age ?? -1);
}

/** More misses than any usual `failureThreshold`. */
const MANY_MISSES = 60;

function soFar(miss: Fact): string {
  return miss.count > MANY_MISSES
    ? `It has failed${times(miss)}, so either the container has been restarted for it, or the probe passes in between: only misses in a row count. The pod's restart count shows which.`
    : 'If that goes on, the kubelet will restart it.';
}

/** With no answer of the probe to go by, the time between kills is the most that the app gets. */
function paceOf(kill: Fact | undefined): string {
  const seconds = kill && kill.count > 1 ? (kill.firstAge ?? 0) - (kill.age ?? Infinity) : 0;
  return kill && seconds > 0
    ? ` The kills are about ${inWords(Math.round(seconds / (kill.count - 1)))} apart, so the app gets no longer than that to pass.`
    : '';
}

function killedBy(kind: 'liveness' | 'startup', id: string): Rule {
  const match: Matcher[] = [
    ...bySignatures('probe', PROBE_KILLS[kind], 'effect'),
    ...bySignatures(
      'probe',
      PROBE_MISSES[kind],
      'effect',
      (fact, subject) => hasRestarted(fact, subject) && mayHaveKilled(fact, subject),
    ),
    ...bySignatures('probe', PROBE_MISSES[kind], 'hint', mayHaveKilled),
  ];
  // Before 1.7 there was only a liveness probe to kill for, and the event did not name it.
  if (kind === 'liveness') match.push(by('probe', /is unhealthy, it will be killed/, 'effect'));
  return {
    id,
    title: `The ${kind} probe keeps killing the container`,
    stage: 'ready',
    match,
    supersedes: ['ready.probe'],
    ignoreOnceReady: true,
    fetch: ['revisions'],
    explain(found): Wording {
      const { how, advice, fact, commands } = probeFailure(kind, found);
      const kill = found.facts.find(({ text }) => PROBE_KILL.test(text));
      const killed = kill !== undefined || hasRestarted(found.fact, found.subject);
      return {
        title: killed ? undefined : `The ${kind} probe is failing`,
        summary: `The ${kind} probe of ${who(found).replace(/^\w/, (letter) => letter.toLowerCase())} ${how}${killed ? ', so the kubelet restarts it.' : `. ${soFar(fact ?? found.fact)}`}${restarted(found)}${fact ? '' : paceOf(kill)}`,
        advice,
        commands: commands?.length ? commands : [logs(found, killed)],
        support: [fact, kill],
        notes: [
          killed &&
            !kill &&
            'No event here records the kill. It is inferred from the failed probe and the restarts.',
        ],
      };
    },
  };
}

const initRuns = (fact: Fact, subject: Subject): boolean => {
  const container = containerOf(fact, subject);
  return (
    container?.init === true &&
    !container.restarts &&
    subject.containers.some(({ state }) => state?.reason === 'PodInitializing')
  );
};

export const PROBE_RULES: Rule[] = [
  killedBy('startup', 'crash.startup-probe'),
  killedBy('liveness', 'crash.liveness'),
  {
    id: 'ready.gate',
    title: 'A readiness gate holds the pod back',
    stage: 'ready',
    match: [
      ...bySignatures('cluster', UNMET_GATE, 'effect'),
      by('cluster', /^readiness gate \S+ is (?!True)/, 'effect', (_fact, { containers }) =>
        containers.every(({ ready }) => ready !== false),
      ),
    ],
    ignoreOnceReady: true,
    explain: (found) => ({
      summary: `The containers are ready, but the gate ${code(found.pick(/readiness gate "?([^"\s]+)/), 'in its spec')} is not true.`,
      advice:
        "Only the controller that owns the gate can set it, often a load balancer's. Check that it runs and that it finds the pod healthy.",
      commands: [kubectl(found, sh`get pod ${podName(found)} -o 'jsonpath={.status.conditions}'`)],
    }),
  },
  {
    id: 'ready.probe',
    title: 'The pod runs but fails its readiness probe',
    stage: 'ready',
    match: [
      ...bySignatures(
        'probe',
        PROBE_MISSES.readiness,
        'hint',
        (fact, subject) => !isCrashing(fact, subject) && !beganAtShutdown(fact, subject),
      ),
      by(
        'app',
        PROBE_IN_ACCESS_LOG,
        'hint',
        (fact, subject) => !subject.ready && !isCrashing(fact, subject) && hasNotPassedSince(fact, subject),
      ),
      by('cluster', /^listed as Running, not ready/, 'symptom', (_fact, { restarts }) => !restarts),
      by('cluster', /^running$/, 'symptom', (fact, subject) => {
        const container = containerOf(fact, subject);
        return (
          fact.kind === 'state' &&
          container?.ready === false &&
          !container.init &&
          !container.restarts &&
          subject.status !== 'Terminating' &&
          subject.status !== 'Failed'
        );
      }),
    ],
    ignoreOnceReady: true,
    fixes: ['restart'],
    fetch: ['revisions'],
    explain(found) {
      if (PROBE_IN_ACCESS_LOG.test(found.fact.text)) return explainAccessLog(found);
      const { how, advice, fact, restartMayHelp, commands } = probeFailure('readiness', found);
      if (!fact) {
        return {
          title: 'The pod runs but is not Ready',
          summary: `${who(found, 'A container')} runs but has not passed its probe, so no Service sends the pod traffic. ${listingClue(found) ?? 'Most often the app still waits for something that it needs, or the probe has the wrong port or path.'} This output does not show the probe's answer.`,
          advice: SEND_OUTPUT,
          commands: [found.subject.eventsListed ? logs(found) : describe(found)],
          needsMore: true,
          without: ['restart'],
        };
      }
      return {
        summary: `${who(found)} runs, but its readiness probe ${how}.${fact.count > 1 ? ` It has failed${times(fact)}.` : ''} The pod gets no traffic meanwhile.`,
        advice,
        commands: commands?.length ? commands : [logs(found)],
        without: restartMayHelp ? [] : ['restart'],
      };
    },
  },
  {
    id: 'init.waiting',
    title: 'An init container has not finished',
    stage: 'ready',
    match: [
      by('cluster', /^running$/, 'hint', initRuns),
      by(
        'app',
        /\bwaiting (?:for|on|until)\b/i,
        'hint',
        (fact, subject) => initRuns(fact, subject) || /^Init:\d/.test(subject.status ?? ''),
      ),
      by('cluster', /^listed as Init:\d/, 'symptom'),
    ],
    // A loop that waits for a service logs these for as long as it waits.
    supersedes: ['app.dns', 'app.dependency-unreachable'],
    ignoreOnceReady: true,
    explain(found) {
      const last = printedLines(found.subject).at(-1) ?? (found.fact.log && found.fact);
      const inits = found.subject.containers
        .filter(({ init, state }) => init && state?.phase === 'running')
        .map(({ name }) => name);
      const known = inits.length > 0 || last !== undefined;
      return {
        summary: known
          ? `The init container ${inits.length > 0 ? `${codes(inits)} ` : ''}still runs, and the app cannot start until it ends.${last ? ` Its last log line${times(last) && `, repeated${times(last)},`} is quoted here.` : ''}`
          : `The pod has not got through its init containers. A listing does not show whether one runs or is yet to start. ${listingClue(found) ?? 'Most often one waits for a service, or a volume has not mounted.'}`,
        advice: last
          ? "Bring up what it waits for, or correct the address that it checks. A restart won't help."
          : SEND_OUTPUT,
        commands: last
          ? [kubectl(found, 'get services,endpointslices')]
          : [known ? logs(found) : describe(found)],
        support: [last],
        needsMore: !last,
      };
    },
  },
];
