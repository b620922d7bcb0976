import { isPod, type Evidence, type Subject } from '../../evidence/model.js';
import { safeToShow } from '../../evidence/redaction/redact.js';
import type { Graph } from '../../graph/graph.js';
import { refKey, refOf } from '../../graph/object-index.js';
import { awaitsAddress } from '../../graph/services.js';
import { withoutPodSuffix } from '../../kube/names.js';
import type { ObjectRef, Read } from '../../kube/partial-objects.js';
import { MANY_RESTARTS } from '../../rules/container-state.js';
import { restartCount } from '../../rules/restarts.js';
import { describe, sh } from '../../rules/format/commands.js';
import { code, counted, SEND_OUTPUT } from '../../rules/format/text.js';
import { isRow } from '../../rules/listing/rows.js';
import { kubectlIn } from '../../rules/objects/fault.js';
import { aboutOf, type Explanation } from '../wording/explain.js';
import { historyOf } from '../wording/no-finding/pod-history.js';
import { quotesOf } from '../wording/quotes.js';
import type { RankedFindings } from '../rank.js';
import { doubtAbout, doubtAmong, podOfUnknownState, troubledRow, type Doubt } from './doubts.js';
import { repeatedErrors, withErrorRate } from './error-rate.js';
import type { ChainAnswer } from './explain-root.js';
import { explainSoundObject, troublesOf } from './sound-object.js';

/** The answer when nothing fails, for what was asked about or for all that was shown. */
export function noFault(
  verdicts: [RankedFindings, ...RankedFindings[]],
  answerFor: (verdict: RankedFindings) => ChainAnswer,
  asked: ObjectRef | undefined,
  graph: Graph,
  evidence: Evidence,
): ChainAnswer {
  // A workload is as well as its pods, whose names need not give it away.
  const own = (asked && asked.kind !== 'Pod' && graph.ownerOf(asked)?.pods) || [];
  const subjects = new Set(own.map((pod) => graph.subjectOf(refOf(pod))));
  const lead = verdicts.find(({ subject }) => subjects.has(subject)) ?? verdicts[0];
  const { kind = 'Pod', name = '', namespace } = lead.subject;
  const sound = explainSoundObject(asked ?? graph.refTo(kind, name, namespace), graph);
  const cut = sound && !sound.needsMore && !asked && podOfUnknownState(evidence);
  if (sound) return { ...sound, ...(cut && explainDoubt(cut)), others: [] };
  const said = answerFor(lead);
  if (said.status === 'healthy') {
    const troubled = asked ? undefined : troubledObject(graph);
    if (troubled) return { ...troubled, others: [] };
    const doubt = asked ? doubtAbout(lead) : doubtAmong(verdicts, evidence);
    if (doubt && repeatedErrors(lead).length === 0) return { ...said, ...explainDoubt(doubt) };
  }
  const row =
    said.status === 'unknown' && said.evidence.length === 0 && !lead.subject.name && troubledRow(evidence);
  if (row) return { ...said, ...explainDoubt(row) };
  const pods = graph.all('Pod');
  const isAllWell =
    !asked &&
    (graph.owners.length > 1 || verdicts.filter(({ subject }) => isOnlyListed(subject)).length > 1) &&
    said.status === 'healthy' &&
    pods.length > 0 &&
    pods.every((pod) => graph.isReady(pod));
  if (!isAllWell) return withErrorRate(said, lead);
  const noisy = verdicts.find((verdict) => repeatedErrors(verdict).length > 0);
  if (noisy) return withErrorRate(answerFor(noisy), noisy);
  const restarted = verdicts.filter(({ subject }) => restartCount(subject) >= MANY_RESTARTS);
  const [most] = restarted.sort((a, b) => restartCount(b.subject) - restartCount(a.subject));
  // Without its time, a restart may have been a minute ago.
  if (most && most.subject.restartedAgo === undefined && !most.subject.detailed)
    return {
      ...answerFor(most),
      confidence: 'low',
      title: 'The pods are Ready now, but some have restarted',
      summary: `${allReady(pods.length)}. ${code(most.subject.name)} has restarted ${restartCount(most.subject)} times, and this listing does not say when or why.`,
      advice: SEND_OUTPUT,
      commands: [describe(most)],
      needsMore: true,
    };
  const summary = `${allReady(pods.length)}, and I found no fault in the ${countsChecked(graph)} shown.${unseenIn(verdicts, graph)}`;
  return {
    ...said,
    title: 'The pods look healthy',
    summary,
    about: namespace ? { namespace } : {},
    needsMore: false,
    advice: undefined,
    commands: [],
  };
}

function isOnlyListed(subject: Subject): boolean {
  return isRow(subject) && !subject.logShown;
}

function allReady(pods: number): string {
  return pods === 1 ? 'The one pod is Ready or has finished' : `All ${pods} pods are Ready or have finished`;
}

/** Whoever pastes a listing of Ready pods most often has something that does not work. */
function unseenIn(verdicts: RankedFindings[], graph: Graph): string {
  const pods = verdicts.map(({ subject }) => subject).filter((subject) => isPod(subject) && subject.ready);
  if (!pods.every(isOnlyListed)) return '';
  const next = graph.all('Service').length > 0 ? '' : ', or a Service that selects none of them';
  const history = pods
    .sort((a, b) => (a.restartedAgo ?? a.age ?? Infinity) - (b.restartedAgo ?? b.age ?? Infinity))
    .map((pod) => historyOf(pod, pod.name))
    .find(Boolean);
  return `${history ? ` ${safeToShow(history)}` : ''} Ready only means that a probe passes, or that there is none. If something does not work, look for errors in their logs${next}.`;
}

function troubledObject(graph: Graph): Explanation | undefined {
  const object =
    graph.all('Service').find(awaitsAddress) ?? graph.all('Node').find((node) => troublesOf(node)[0]);
  return object && explainSoundObject(refOf(object), graph);
}

function explainDoubt({ title, summary, advice, commands, cited, subject }: Doubt): Partial<Explanation> {
  return {
    title: safeToShow(title),
    summary: safeToShow(summary),
    advice,
    commands: commands.map(safeToShow),
    evidence: quotesOf(cited),
    about: subject ? aboutOf(subject) : {},
    confidence: 'low',
    needsMore: true,
  };
}

/** Such as "12 workloads and 9 Services". */
export function countsChecked(graph: Graph): string {
  const counts = [
    [new Set(graph.owners.filter(({ name }) => name).map(workloadKey)).size, 'workload'],
    [graph.all('Service').length, 'Service'],
    [graph.all('Ingress').length + graph.all('HTTPRoute').length, 'route'],
    [graph.all('Node').length, 'node'],
  ] as const;
  const parts = counts.filter(([count]) => count > 0).map(([count, noun]) => counted(count, noun));
  return parts.join(', ').replace(/, (?=[^,]+$)/, ' and ');
}

/** A listing does not show that pods share a DaemonSet, or Jobs a CronJob, but their names do. */
function workloadKey({ kind, namespace, name }: ObjectRef): string {
  const stem = kind === 'Pod' || kind === 'Job' ? withoutPodSuffix(name) : name;
  return refKey({ kind, namespace, name: stem });
}

/** Green is earned. A read that was refused or failed leaves the question open. The caller's gaps say which. */
export function unlessForbidden<T extends Explanation>(said: T, reads: Read[]): T {
  const kinds = [...new Set(reads.filter(({ forbidden }) => forbidden).map(({ kind }) => kind))];
  if (kinds.length === 0 || (said.status !== 'healthy' && said.status !== 'recovered')) return said;
  const described = kinds.filter((kind) => kind !== 'Log' && kind !== 'Event');
  const next =
    described.length > 0
      ? sh`describe ${described.join(',').toLowerCase()}`
      : kinds.includes('Log')
        ? sh`logs ${said.about.name ?? 'POD'} --all-containers`
        : 'get events';
  return {
    ...said,
    confidence: 'low',
    title: said.status === 'healthy' ? 'No fault in what I could read' : said.title,
    summary: `${said.summary} A fault in what I could not read would go unseen.`,
    advice: 'Grant the read access that `podmedic doctor` lists, or send me the output of this command.',
    commands: [kubectlIn(said.about, next)],
    needsMore: true,
  };
}
