import { isCommandError } from '../evidence/kubectl/asides.js';
import { isKubeletLine } from '../evidence/logs/kubelet-line.js';
import { messageOf } from '../evidence/logs/message.js';
import { isFarewell, isTracedCommand } from '../evidence/logs/tone.js';
import { isErrorLevel } from '../evidence/model.js';
import { isCommandsOutput } from '../rules/client/who-ran-it.js';
import { lastExit } from '../rules/container-state.js';
import { code } from '../rules/format/text.js';
import { STAGES } from '../rules/rule.js';
import { readSchedulerMessage } from '../rules/schedule/message.js';
import { OUTLIVED } from './logs/role.js';
import type { Finding, RankedFindings } from './rank.js';

/** Says why a finding may not be the asker's trouble, however firm its signature. */
type Objection = (finding: Finding, verdict: RankedFindings) => string | false | undefined;

const ofSeveralPods: Objection = (_finding, { subject }) => {
  const names = subject.facts.flatMap(
    ({ text }) => /^(?:Scheduled: )?Successfully assigned (\S+) to /.exec(text)?.[1] ?? [],
  );
  return new Set(names).size > 1 && 'These events are of more than one pod, and do not say which is whose.';
};

const newestFirst: Objection = ({ fact, rule }, { subject }) =>
  fact.kind === 'event' &&
  fact.age === undefined &&
  STAGES.indexOf(rule.stage) > STAGES.indexOf('schedule') &&
  subject.facts.some(({ reason, order }) => reason === 'Scheduled' && order > fact.order) &&
  subject.facts.some(({ reason, order }) => reason === 'Started' && order < fact.order) &&
  'These events seem to be newest first, so this may be over.';

/** A login shell signs its errors so. In a container it is `sh`, or a script's name. */
const LOGIN_SHELL = /^(?:-bash|zsh): /;

const onThePersonsMachine: Objection = ({ fact, rule }, { subject }) => {
  const isOwnPull =
    rule.stage === 'pull' &&
    (fact.log?.tool !== 'kubectl' || isCommandError(fact.text)) &&
    !fact.text.includes('rpc error: ') &&
    !isKubeletLine(fact);
  return (
    (isOwnPull || LOGIN_SHELL.test(fact.text)) &&
    isCommandsOutput(fact) &&
    subject.status === undefined &&
    'This is the output of a command, and no pod is shown. It may be about the machine that the command ran on.'
  );
};

const ofAnotherProcess: Objection = ({ fact, container }, { subject: { name } }) => {
  const killed = /Killed process \d+ \(([^)]{1,40})\)/.exec(fact.text)?.[1];
  return (
    killed !== undefined &&
    name?.includes(killed) === false &&
    lastExit(container)?.exitCode !== 137 &&
    `Nothing here shows that ${code(killed)} is a process of this pod. Its \`Last State\` would.`
  );
};

const ofAReadyContainer: Objection = ({ container, proof }, { subject }) =>
  !proof &&
  subject.containers.some(({ init, ready }) => !init && !ready) &&
  container?.ready === true &&
  subject.ready === false &&
  'That container is Ready now, so it is another that keeps the pod from being Ready.';

const tooSoonForTheProbe: Objection = ({ component, fact, container }) =>
  component === 'probe' &&
  /liveness/i.test(fact.text) &&
  (lastExit(container)?.ranFor ?? Infinity) < (container?.probes.liveness?.delay ?? 0) &&
  "Its last run ended before the probe's first check, so that run had another reason, which its log may give.";

const pastTheSandbox: Objection = ({ rule, fact }, { findings }) =>
  rule.stage === 'sandbox' &&
  fact.kind === 'log' &&
  findings.some((other) => other.rule.stage === 'run' && other.depth === 'symptom') &&
  'A container has started and crashed too, so this may be about another pod.';

const nodesUnaccountedFor: Objection = ({ component, fact }) => {
  if (component !== 'scheduler' || /\.(?: |$)/.test(fact.text)) return false;
  const { total = 0, reasons } = readSchedulerMessage(fact.text);
  const counted = reasons.reduce((sum, { nodes = total }) => sum + nodes, 0);
  return counted > 0 && counted * 2 < total && 'The message ends before the reason of most of the nodes.';
};

const onlyACode: Objection = ({ rule, signature, fact }) =>
  rule.stage === 'pull' &&
  !fact.text.includes('failed to resolve') &&
  signature?.source === 'gRPC' &&
  'Several failures have that code. The end of the message would tell them apart.';

const scriptGoesOn: Objection = ({ fact: { log, order, count, level } }, { subject }) => {
  if (!log || count > 1 || level) return false;
  const steps = subject.facts.filter(
    (later) => later.log?.id === log.id && later.order > order && later.text.startsWith('+'),
  );
  return (
    steps.some(({ text }) => isTracedCommand(text)) &&
    steps.length >= OUTLIVED.warning &&
    !steps.some(({ text }) => /\bexit [1-9]/.test(text)) &&
    'The start script carries on after that, so it may expect it.'
  );
};

/** Fewer words than this after an error's first colon only say that something failed. */
const WORDS_OF_A_REASON = 7;

const endsOnAnotherReason: Objection = ({ fact, error }, { findings }) => {
  const { log, level, order } = fact;
  if (!error || !log || log.hasTrace || level === 'fatal') return false;
  const last = findings.find(
    (other) =>
      other.component === 'app' &&
      !other.signature &&
      other.fact.log?.id === log.id &&
      other.fact.order > order &&
      other.fact.log.calmLinesAfter === 0 &&
      (isErrorLevel(other.fact) || other.fact.log.tone === 'trouble'),
  );
  const [, ...clauses] = messageOf(last?.fact.text ?? '').split(': ');
  const reason = clauses.join(': ');
  return (
    reason.split(' ').length >= WORDS_OF_A_REASON &&
    !isFarewell(reason) &&
    !reason.includes('timed out waiting') &&
    `A later error gives a reason of its own, which I don't know: ${code(reason)}.`
  );
};

const OBJECTIONS = [
  ofSeveralPods,
  newestFirst,
  onThePersonsMachine,
  ofAnotherProcess,
  ofAReadyContainer,
  tooSoonForTheProbe,
  pastTheSandbox,
  nodesUnaccountedFor,
  onlyACode,
  scriptGoesOn,
  endsOnAnotherReason,
];

/** The first thing in the evidence that speaks against a finding, as a sentence for the reply. */
export function objectionTo(finding: Finding, verdict: RankedFindings): string | undefined {
  for (const objection of OBJECTIONS) {
    const said = objection(finding, verdict);
    if (said) return said;
  }
  return undefined;
}
