import { maySee } from '../../access/policy.js';
import type { Target } from '../../request-parser/target.js';
import { decode, encode } from '../../store/format.js';
import type { Change } from '../../store/store.js';
import type { Answer, Diagnosed, PastIncidents } from '../request/answer-record.js';
import type { Context } from '../context.js';
import { digest } from '../digest.js';
import { DAY_MS, recentSchema, type Recent } from '../records.js';

// History is kept per channel, so that a link to an earlier thread never points into another channel.

const KEEP_PER_FAILURE = 50;
const KEEP_PER_USER = 10;
/** Other workloads on one registry or node count as the same incident for this long. */
const INCIDENT_MS = DAY_MS;

type AnswerOrigin = Pick<Answer, 'id' | 'user' | 'channel' | 'threadTs' | 'private'>;

/** The key of the last fix that was tried for this workload and cause. */
export function lastFixKey({ cluster, namespace, kind, name }: Target, cause: string): string {
  return digest(cluster, namespace, kind, name, cause);
}

function recentOf(origin: AnswerOrigin, { diagnosis, live }: Diagnosed): Recent {
  const { about, title, status, needsMore } = diagnosis;
  return {
    answerId: origin.id,
    at: Date.now(),
    user: origin.user,
    channel: origin.channel,
    threadTs: origin.threadTs,
    cluster: live?.workload.cluster,
    namespace: live?.workload.namespace ?? about.namespace,
    workload: live?.workload.name ?? about.workload ?? about.name,
    title,
    // An answer that found no failure but asks for more is not shown as green.
    status: status !== 'failing' && needsMore ? 'unknown' : status,
  };
}

function failureKeys(
  now: Recent,
  { cause, status, about }: Diagnosed['diagnosis'],
): { same?: string; related?: string } {
  if (status !== 'failing' || now.workload === undefined) return {};
  return {
    same: `seen:${digest(now.channel, now.namespace, now.workload, cause)}`,
    related: about.shared && `seen:${digest(now.channel, about.shared.kind, about.shared.name, cause)}`,
  };
}

/**
 * The list entries to store with an answer. One that is saved again, after an edit or "Check again",
 * joins only the lists that lack it, or it would push other answers out.
 */
export async function historyEntries(
  context: Context,
  origin: AnswerOrigin,
  reply: Diagnosed,
  isNew: boolean,
): Promise<Change['pushes']> {
  const now = recentOf(origin, reply);
  const entry = { value: encode(now), ttlMs: context.config.retention.days * DAY_MS };
  const { same, related } = origin.private ? {} : failureKeys(now, reply.diagnosis);
  const pushes = [
    { key: `recent:${origin.user}`, keep: KEEP_PER_USER, ...entry },
    ...[same, related].flatMap((key) => (key ? [{ key, keep: KEEP_PER_FAILURE, ...entry }] : [])),
  ];
  if (isNew) return pushes;
  const lists = await Promise.all(pushes.map(({ key }) => readHistory(context, key)));
  return pushes.filter((_, at) => !lists[at]?.some(({ answerId }) => answerId === origin.id));
}

/** The lists that `findPastIncidents` reads. */
export function historyKeys(origin: AnswerOrigin, reply: Diagnosed): string[] {
  const { same, related } = failureKeys(recentOf(origin, reply), reply.diagnosis);
  return [same, related].filter((key) => key !== undefined);
}

export async function findPastIncidents(
  context: Context,
  origin: AnswerOrigin,
  reply: Diagnosed,
): Promise<PastIncidents | undefined> {
  const now = recentOf(origin, reply);
  const keys = failureKeys(now, reply.diagnosis);
  const inOtherThreads = async (key: string | undefined): Promise<(Recent & { threadTs: string })[]> =>
    (key ? await readHistory(context, key) : [])
      .filter((past): past is Recent & { threadTs: string } => past.threadTs !== undefined)
      .filter((past) => past.threadTs !== now.threadTs)
      .filter((past) => !past.cluster || !now.cluster || past.cluster === now.cluster);
  const [same, shared, cure] = await Promise.all([
    inOtherThreads(keys.same),
    inOtherThreads(keys.related),
    reply.live && context.records.cures.read(lastFixKey(reply.live.workload, reply.diagnosis.cause)),
  ]);

  const name = (recent: Recent): string => `${recent.namespace ?? ''}/${recent.workload ?? ''}`;
  const others = shared.filter((past) => name(past) !== name(now) && now.at - past.at < INCIDENT_MS);
  const earlier: PastIncidents = {
    same: same[0] && {
      threadTs: same[0].threadTs,
      people: new Set([now, ...same].map(({ user }) => user)).size,
    },
    related: others[0] && { threadTs: others[0].threadTs, workloads: new Set(others.map(name)).size },
    cure: cure?.value?.holds && reply.diagnosis.status === 'failing' ? cure.value.kind : undefined,
  };
  return (earlier.same ?? earlier.related ?? earlier.cure) ? earlier : undefined;
}

/** A user's latest diagnoses as they stand now. One that was removed, or edited into no diagnosis, is left out. */
export async function recentDiagnoses(context: Context, user: string): Promise<Recent[]> {
  const current = async (entry: Recent): Promise<Recent[]> => {
    const { value: answer } = await context.records.answers.read(entry.answerId);
    if (!answer) return [entry];
    if (answer.reply.type !== 'diagnosis') return [];
    const now = recentOf(answer, answer.reply);
    return [{ ...now, at: entry.at, status: answer.resolved ? 'recovered' : now.status }];
  };
  const entries = await Promise.all((await readHistory(context, `recent:${user}`)).map(current));
  return entries.flat().filter((entry) => isStillVisible(context, entry));
}

function isStillVisible({ config }: Context, { cluster, namespace = '', channel }: Recent): boolean {
  return !cluster || maySee(config.access, { cluster, namespace, channel });
}

/** Newest first, one for each answer, and without what the channel may no longer see. */
async function readHistory(context: Context, key: string): Promise<Recent[]> {
  const { store, config } = context;
  const oldest = Date.now() - config.retention.days * DAY_MS;
  const answers = new Set<string>();
  return (await store.list(key))
    .map((text) => decode(recentSchema, text))
    .filter(({ answerId }) => !answers.has(answerId) && answers.add(answerId))
    .filter(({ at }) => at > oldest)
    .filter((entry) => isStillVisible(context, entry));
}
