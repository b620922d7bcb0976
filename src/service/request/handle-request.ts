import { InputError } from '../../evidence/source.js';
import type { Write } from '../../store/store.js';
import type { Row } from '../../store/table.js';
import { answerSchema, problem, type Answer, type PastIncidents, type Reply } from './answer-record.js';
import { isRefusal, type Content, type Recipient } from '../chat/chat.js';
import type { Context } from '../context.js';
import { digest } from '../digest.js';
import { investigate, type Investigation } from './investigate.js';
import { RetryLaterError, type RequestJob } from '../jobs.js';
import { keepForLearning, lastingCorrection } from '../history/corrections.js';
import { findPastIncidents, historyEntries, historyKeys } from '../history/past-incidents.js';
import { leaseFor, publish, whileBusy, type Publication } from '../chat/publish.js';
import { isInconclusive } from '../input/choose-sources.js';
import { directMessage, sendEphemeral } from '../chat/ephemeral.js';
import { partsOfDirectMessage } from '../input/messages.js';
import { rememberSubject, stateBefore, type ThreadState } from '../thread/subject.js';
import { leaksIn, warnOfLeaks } from '../privacy/warn-of-leaks.js';
import { once, type Posting } from '../records.js';

type Hints = Pick<Publication, 'mayExist' | 'lease'>;

const FLOODED =
  'You have sent me a lot in the last minute, so I skipped this one. Send it again in a minute.';

/** Gives a request its one reply. An edit changes that reply, and a redelivery changes nothing. */
export async function handleRequest(context: Context, job: RequestJob, isFirstTry: boolean): Promise<void> {
  const parts = job.flooded ? undefined : await partsOfDirectMessage(context, job);
  // A later part of a paste changes the reply to its first part, as an edit does.
  const first = parts?.[0]?.ts ?? job.message.ts;
  const ask =
    first === job.message.ts
      ? job
      : { ...job, threadTs: first, version: job.version || Number(job.message.ts) };
  const isFresh = isFirstTry && ask.via === 'mention' && ask.version === 0;
  return settleAsk(context, ask, { answeredTs: first, isFresh }, async (thread) => {
    if (ask.flooded) return { reply: problem(FLOODED), leaks: [] };
    if (ask.message.from === 'podmedic') {
      return { reply: problem('That is my own message. Try it on the paste or the alert.'), leaks: [] };
    }
    try {
      return await investigate(context, ask, thread, parts);
    } catch (error) {
      if (error instanceof InputError) return { reply: problem(error.message), leaks: [] };
      throw error;
    }
  });
}

export function apologise(context: Context, ask: RequestJob): Promise<void> {
  const text = `I failed on this one, and have stopped trying. Ask again, or look for \`${ask.id}\` in my logs.`;
  return settleAsk(context, ask, { answeredTs: ask.message.ts }, () =>
    Promise.resolve({ reply: problem(text), leaks: [] }),
  );
}

async function settleAsk(
  context: Context,
  ask: RequestJob,
  { answeredTs, isFresh = false }: { answeredTs: string; isFresh?: boolean },
  work: (thread: ThreadState | undefined) => Promise<Investigation>,
): Promise<void> {
  const isPrivate = ask.via === 'command' || ask.message.from === 'podmedic';
  const id = isPrivate ? ask.id : `${ask.channel}-${answeredTs}`;
  // A fresh mention nearly never has records. If it does, the commit fails, and the next try reads them.
  const look = isFresh ? 'absent' : 'read';
  const [row, posting, thread] = await Promise.all([
    context.records.answers[look](id),
    context.records.postings[look](postingKey(id)),
    stateBefore(context, ask, id),
  ]);
  let answer = row.value;
  let lease: Posting | undefined;
  // An edit that was over the limit must not replace a real answer with the refusal.
  if (!answer || (answer.version < ask.version && !ask.flooded)) {
    const found = await whileBusy(context, ask.channel, isPrivate ? undefined : ask.message.ts, () =>
      work(thread),
    );
    const { user, channel, threadTs, version } = ask;
    const { reply, quotedUser, text, given } = found;
    const leaks = [...leaksIn(ask), ...found.leaks];
    answer = { id, user, channel, threadTs, version, private: isPrivate, reply, leaks, quotedUser };
    // A first reply takes its lease in the same commit, which saves a trip to the store.
    const isFirst = !row.value && !posting.value && version === 0;
    lease = isFirst && !isPrivate && !mayNeedNoMessage(reply) ? leaseFor() : undefined;
    const writes = lease && [posting.write(lease)];
    answer = await saveAnswer(context, row, answer, { text, thread, given, writes });
  }

  const outcome = await showAnswer(context, answer, ask, { mayExist: ask.version > 0, lease });
  if (outcome === 'shown') {
    context.metrics.replied((Date.now() - ask.receivedAt) / 1000);
  } else if (outcome === 'unchanged' && ask.via === 'shortcut') {
    await once(context, ask.id, () =>
      sendEphemeral(context, ask, 'I have already answered that, in its thread.'),
    );
  }
  await warnOfLeaks(context, answer.leaks, ask);
}

/** Stores an answer with what is recalled about it, and remembers it in the same step. */
export async function saveAnswer(
  context: Context,
  row: Row<Answer>,
  draft: Answer,
  {
    text,
    thread,
    given,
    writes = [],
  }: Pick<Investigation, 'text' | 'given'> & { thread?: ThreadState; writes?: Write[] } = {},
): Promise<Answer> {
  const { reply } = draft;
  const diagnosed = reply.type === 'diagnosis' ? reply : undefined;
  const correction = lastingCorrection(row.value, reply);
  // Parsing drops what only the diagnosis needed, and gives the answer as a later read will.
  const answer = answerSchema.parse({ ...draft, correction, answeredAt: Date.now() });
  const learning = diagnosed ? keepForLearning(context, answer.id, diagnosed, text) : {};
  const pushes =
    diagnosed && !answer.unasked ? await historyEntries(context, answer, diagnosed, !row.value) : [];
  const commit = (earlier?: PastIncidents, expectEmpty?: string[]): Promise<boolean> => {
    if (answer.reply.type === 'diagnosis') answer.reply.earlier = earlier;
    const others = [
      ...writes,
      ...(learning.writes ?? []),
      ...rememberSubject(context, answer, thread, given),
    ];
    return context.store.commit({
      writes: [row.write(answer), ...others],
      expectEmpty,
      appends: learning.appends,
      pushes,
    });
  };
  // Most pastes are new to their channel, and assuming so saves a trip to the store.
  const mayBeNew = diagnosed && !diagnosed.live && !row.value;
  const saved =
    (mayBeNew && (await commit(undefined, historyKeys(draft, diagnosed)))) === true ||
    (await commit(diagnosed && (await findPastIncidents(context, draft, diagnosed))));
  if (!saved) throw new RetryLaterError(100);

  const { diagnosis, live } = diagnosed ?? {};
  if (diagnosis) context.metrics.diagnosed(diagnosis.cause, diagnosis.status, isInconclusive(diagnosis));
  context.log.info(
    {
      answer: answer.id,
      reply: reply.type,
      cause: diagnosis?.cause,
      status: diagnosis?.status,
      live: !!live,
    },
    'answered',
  );
  return answer;
}

/** Brings an answer's message up to date with its record. */
export async function showAnswer(
  context: Context,
  answer: Answer,
  listener: Recipient,
  { replace = false, ...hints }: Hints & { replace?: boolean } = {},
): Promise<'shown' | 'unchanged' | 'refused'> {
  if (await needsNoMessage(context, answer)) return 'shown';
  const content: Content = { type: 'answer', answer };
  if (answer.private) {
    if (replace) await sendEphemeral(context, listener, content, true);
    else await once(context, `shown:${answer.id}`, () => sendEphemeral(context, listener, content));
    return 'shown';
  }
  try {
    return (await publishAnswer(context, answer, hints)) ? 'shown' : 'unchanged';
  } catch (error) {
    if (!isRefusal(error)) throw error;
    context.log.warn({ code: error.code }, 'cannot reply in the thread');
    // Each shortcut and each click has a response URL of its own, and is owed an answer.
    await once(context, `shown:${answer.id}:${digest(listener.user, listener.responseUrl)}`, async () => {
      // A response URL shows the answer in the channel that it was allowed for. A DM would not.
      if (listener.responseUrl)
        await sendEphemeral(
          context,
          listener,
          { type: 'answer', answer: { ...answer, private: true } },
          replace,
        );
      else await directMessage(context, listener.user, `I could not reply to your message. ${error.message}`);
    });
    return listener.responseUrl ? 'shown' : 'refused';
  }
}

function postingKey(answerId: string): string {
  return `answer-${answerId}`;
}

function mayNeedNoMessage({ type }: Reply): boolean {
  return type === 'thanks' || type === 'previewed';
}

/** Thanks get a reaction, and a fix posts its own preview. Either is put in words where a message is due all the same. */
async function needsNoMessage(
  { chat, records }: Context,
  { id, channel, reply, private: isPrivate }: Answer,
): Promise<boolean> {
  if (isPrivate || !mayNeedNoMessage(reply)) return false;
  if ((await records.postings.read(postingKey(id))).value?.ts) return false;
  try {
    if (reply.type === 'thanks') await chat.react(channel, reply.ts);
    return true;
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return error.code === 'already_reacted';
  }
}

export function publishAnswer(context: Context, answer: Answer, hints: Hints = {}): Promise<boolean> {
  const { id, channel, threadTs } = answer;
  const content = async (): Promise<Content | undefined> => {
    // The first to take a message's lease cannot draw over anything, and a later edit publishes itself.
    const latest = hints.lease ? answer : (await context.records.answers.read(id)).value;
    return latest && latest.reply.type !== 'removed' ? { type: 'answer', answer: latest } : undefined;
  };
  return publish(context, { key: postingKey(id), thread: { channel, threadTs }, content, ...hints });
}
