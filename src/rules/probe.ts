import type { Fact, ProbeKind, Subject } from '../evidence/model.js';
import { containerOf, isCrashing, lastExit } from './container-state.js';
import { by, type Case, type Matcher, type Rule, type Wording } from './rule.js';
import {
  code,
  codes,
  describe,
  innermost,
  kubectl,
  logs,
  podName,
  restarted,
  sh,
  times,
  who,
} from './wording.js';

/** Why a probe fails, and what to do about it. */
function failure(
  kind: ProbeKind,
  found: Case,
): { how: string; advice: string; fact?: Fact; restartMayHelp: boolean } {
  const fact = found.subject.facts.findLast(({ text }) => new RegExp(`${kind} probe failed`, 'i').test(text));
  const text = fact?.text ?? '';
  const probe = found.container?.probes[kind];
  const port = /(?:\d|\]|localhost):(\d{2,5})\b/.exec(text)?.[1] ?? probe?.port;
  const ports = found.container?.ports ?? [];
  const target = probe?.path ?? /https?:\/\/[^/\s]+(\/[^\s":]*)/.exec(text)?.[1];
  const on = `${target ? ` on ${code(target)}` : ''}${port ? ` (port ${port})` : ''}`;
  const status = /statuscode: (\d+)/.exec(text)?.[1];
  const say = (how: string, advice: string, restartMayHelp = false): ReturnType<typeof failure> => ({
    how,
    advice,
    fact,
    restartMayHelp,
  });

  if (/refused/.test(text) && port && ports.length > 0 && !ports.includes(port)) {
    return say(
      `is refused on port ${port}, while the container declares ${ports.join(', ')}`,
      "Point the probe at the app's port.",
    );
  }
  if (/refused/.test(text)) {
    const allowed =
      probe && kind !== 'readiness'
        ? ` It gets about ${probe.delay + probe.period * probe.failures} seconds now.`
        : '';
    return say(
      `is refused${on}: nothing listens there`,
      `Check that the app listens on that port, on \`0.0.0.0\`. If it is only slow to start, allow it more time with a \`startupProbe\`.${allowed}`,
    );
  }
  if (status === '404')
    return say(
      `gets 404${on}`,
      'Point the probe at a path that the app serves. If it once passed, the app has lost that route.',
      true,
    );
  if (status?.startsWith('4'))
    return say(
      `gets ${status}${on}`,
      'Let the probe through without credentials, and check its scheme and path.',
    );
  if (status)
    return say(
      `gets ${status}${on}`,
      'The app calls itself unhealthy. Its log should name the check that fails.',
      true,
    );
  if (/time(?:d ?)?out|deadline/i.test(text)) {
    return say(
      `gets no answer${on}${probe ? ` within ${probe.timeout} s` : ' in time'}`,
      'The app hangs or is short of CPU. Check its log and CPU limit, and raise `timeoutSeconds` if it is only slow.',
      true,
    );
  }
  const said = text.replace(/^.{0,400}?probe failed:? ?/i, '');
  return say(
    said ? `fails with ${code(innermost(said))}` : `fails${on}`,
    "Run the probe's check by hand in the container, and read the app's log.",
  );
}

/** A probe that fails while its container exits by itself is only a witness. */
function mayHaveKilled(fact: Fact, subject: Subject): boolean {
  const exit = lastExit(containerOf(fact, subject))?.exitCode;
  return exit === undefined || [0, 137, 143].includes(exit);
}

function hasRestarted(fact: Fact, subject: Subject): boolean {
  return (containerOf(fact, subject)?.restarts ?? subject.restarts ?? 0) > 0 || isCrashing(fact, subject);
}

function killedBy(kind: 'liveness' | 'startup', id: string): Rule {
  const missed = new RegExp(
    `${kind} probe (?:failed|for .{1,200} failed)|Probe failed.{0,20}probeType="${kind}`,
    'i',
  );
  const match: Matcher[] = [
    by('probe', new RegExp(`failed ${kind} probe`, 'i'), 'effect'),
    by(
      'probe',
      missed,
      'effect',
      (fact, subject) => hasRestarted(fact, subject) && mayHaveKilled(fact, subject),
    ),
    by('probe', missed, 'hint', mayHaveKilled),
  ];
  return {
    id,
    title: `The ${kind} probe keeps killing the container`,
    stage: 'ready',
    match,
    beats: ['ready.probe'],
    routine: true,
    leads: ['revisions'],
    explain(found): Wording {
      const { how, advice, fact } = failure(kind, found);
      const kill = found.facts.find(({ text }) => text.includes('will be restarted'));
      const killed = kill !== undefined || hasRestarted(found.fact, found.subject);
      return {
        title: killed ? undefined : `The ${kind} probe is failing`,
        summary: `The ${kind} probe of ${who(found).replace(/^\w/, (letter) => letter.toLowerCase())} ${how}${killed ? ', so the kubelet restarts it' : '. If that goes on, the kubelet will restart it'}.${restarted(found)}`,
        advice,
        commands: [logs(found, killed)],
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
      by('cluster', /ReadinessGatesNotReady|pod readiness gate "/, 'effect'),
      by('cluster', /^readiness gate \S+ is (?!True)/, 'effect', (_fact, { containers }) =>
        containers.every(({ ready }) => ready !== false),
      ),
    ],
    routine: true,
    explain: (found) => ({
      summary: `The containers are ready, but the gate ${code(found.pick(/readiness gate "?([^"\s]+)/))} is not true.`,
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
      by(
        'probe',
        /readiness probe (?:failed|errored|for .{1,200} failed)|Probe failed.{0,20}probeType="Readiness/i,
        'hint',
        (fact, subject) => !isCrashing(fact, subject),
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
    routine: true,
    fixes: ['restart'],
    leads: ['revisions'],
    explain(found) {
      const { how, advice, fact, restartMayHelp } = failure('readiness', found);
      if (!fact) {
        return {
          title: 'The pod runs but is not Ready',
          summary: `${who(found, 'A container')} runs but has not passed its probe. This output does not show the probe's answer.`,
          advice: 'Send me the output of this command.',
          commands: [found.subject.eventsListed ? logs(found) : describe(found)],
          needsMore: true,
          without: ['restart'],
        };
      }
      return {
        summary: `${who(found)} runs, but its readiness probe ${how}.${fact.count > 1 ? ` It has failed${times(fact)}.` : ''} The pod gets no traffic meanwhile.`,
        advice,
        commands: [logs(found)],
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
    routine: true,
    explain(found) {
      const last = found.subject.facts.findLast(({ kind }) => kind === 'log');
      const inits = found.subject.containers
        .filter(({ init, state }) => init && state?.phase === 'running')
        .map(({ name }) => name);
      const known = inits.length > 0 || last !== undefined;
      return {
        summary: known
          ? `The init container ${inits.length > 0 ? `${codes(inits)} ` : ''}still runs, and the app cannot start until it ends.${last ? ` Its last word${times(last) && `, repeated${times(last)},`} is quoted here.` : ''}`
          : 'The pod has not got through its init containers. A listing does not show whether one runs or is yet to start.',
        advice: last
          ? "Bring up what it waits for, or correct the address that it checks. A restart won't help."
          : 'Send me the output of this command.',
        commands: last
          ? [kubectl(found, 'get services,endpointslices')]
          : [known ? logs(found) : describe(found)],
        support: [last],
        needsMore: !last,
      };
    },
  },
];
