import { ClusterError, type Match } from '../cluster/cluster.js';
import type { Diagnosis } from '../diagnosis/diagnosis.js';
import { referencesInAlert } from '../reference/alert.js';
import { parseRequest } from '../reference/parse.js';
import { TARGET_KINDS, type Reference } from '../reference/reference.js';
import { problem, type Leak, type Reply } from './answer.js';
import type { Context } from './context.js';
import { threadOf, withOtherParts, type Conversation } from './conversation.js';
import type { Ask, Message } from './jobs.js';
import { examine, lookUp, orClusterProblem, withNotices, type Lookup } from './live.js';
import { readConversation } from './read-conversation.js';
import { isInconclusive, type Reading } from './read-pastes.js';

export interface Investigation {
  reply: Reply;
  leaks: Leak[];
  /** The masked text that was read. */
  text?: string;
}

/** What a conversation points at in a cluster, each list with the best reading first. */
interface Pointers {
  asked: Reference[];
  restart: boolean;
  /** From alerts and earlier mentions. */
  implied: Reference[];
}

const MAX_LOOKUPS = 3;

/** Works out the reply to one request, from its own text, the conversation and the live cluster. */
export async function investigate(context: Context, ask: Ask): Promise<Investigation> {
  const study = async (conversation: Conversation): Promise<[Pointers, Reading]> => {
    const pointers = pointersIn(context, ask, conversation.messages);
    const named = [...pointers.asked, ...pointers.implied].find(
      (reference) => reference.name && !reference.guessed,
    );
    const focus = named?.name === undefined ? undefined : { namespace: named.namespace, name: named.name };
    return [pointers, await readConversation(context, ask, conversation.messages, focus)];
  };

  let conversation = await threadOf(context, ask);
  let [pointers, reading] = await study(conversation);
  if (mayBePartial(ask, pointers, reading)) {
    const known = conversation.messages.length;
    conversation = await withOtherParts(context, ask, conversation);
    if (conversation.messages.length > known) [pointers, reading] = await study(conversation);
  }

  const reply = await orClusterProblem(conclude(context, ask, pointers, reading));
  const notices = [...conversation.notices, ...reading.problems];
  return { reply: withNotices(reply, notices), leaks: reading.leaks, text: reading.text };
}

function pointersIn({ clusters }: Context, ask: Ask, messages: Message[]): Pointers {
  const names = clusters.map((cluster) => cluster.name);
  const { references: asked, restart } = parseRequest(ask.message.text, names);
  const implied = messages.toReversed().flatMap((message) => {
    const mentioned = message !== ask.message && (message.mentionsUs || ask.via === 'dm');
    return [
      ...(message.attached ? referencesInAlert(message.attached, names) : []),
      ...(mentioned ? parseRequest(message.text, names).references : []),
    ];
  });
  return { asked, restart, implied };
}

function mayBePartial(ask: Ask, { asked }: Pointers, { diagnosis, ownEvidence }: Reading): boolean {
  if (ask.message.files.length > 0 || ask.message.from !== 'person') return false;
  if (!ownEvidence && asked.some((reference) => !reference.guessed)) return false;
  return diagnosis === undefined || isInconclusive(diagnosis);
}

// What was asked for in words leads, then the paste, then what the thread implies.
async function conclude(context: Context, ask: Ask, pointers: Pointers, reading: Reading): Promise<Reply> {
  const { asked, restart, implied } = pointers;
  const { diagnosis, ownEvidence } = reading;
  const firm = (references: Reference[]): Reference[] => references.filter((reference) => !reference.guessed);
  const pasted = diagnosis && referenceTo(diagnosis, [...firm(asked), ...firm(implied)]);

  // Words around a paste are mostly not names, so they count only when the paste names nothing.
  const wanted = ownEvidence ? (pasted ? [] : firm(asked).filter(({ name }) => name)) : asked;
  const candidates = firm(wanted).length > 0 ? wanted : [...wanted, ...(pasted ? [pasted] : []), ...implied];

  let miss: { reference: Reference; lookup: Lookup } | undefined;
  for (const reference of candidates.slice(0, MAX_LOOKUPS)) {
    const lookup = await lookUp(context, ask, reference);
    const { matches, obstacles } = lookup;
    const sure = matches.filter((match) => match.how !== 'near');
    const aboutPaste = diagnosis !== undefined && (ownEvidence || reference === pasted);
    if (sure[0] && sure.length === 1) {
      const live = liveReply(context, ask, sure[0], reference, restart);
      return aboutPaste ? besidePaste(live, diagnosis, ownEvidence) : withNotices(await live, obstacles);
    }
    if (matches.length > 0 && !aboutPaste && (sure.length > 0 || !diagnosis || wanted.includes(reference))) {
      if (sure.length > 0 || !reference.guessed || !diagnosis) return choice(reference, lookup, restart);
    }
    if (!reference.guessed || obstacles.length > 0) miss ??= { reference, lookup };
  }

  const askedInVain = miss && !ownEvidence && firm(asked).includes(miss.reference);
  if (diagnosis && !(askedInVain && isAboutAnother(diagnosis, miss?.reference))) {
    return { type: 'diagnosis', diagnosis, notices: miss?.lookup.searched ? miss.lookup.obstacles : [] };
  }
  if (!miss || (miss.reference.guessed && !miss.lookup.searched)) return { type: 'help' };
  return notFound(miss.reference, miss.lookup);
}

/** The object that a paste is about. Words beside it may add its cluster and namespace. */
function referenceTo({ about }: Diagnosis, words: Reference[]): Reference | undefined {
  if (about.name === undefined) return undefined;
  return {
    cluster: words.find((reference) => reference.cluster)?.cluster,
    namespace: about.namespace ?? words.find((reference) => reference.namespace)?.namespace,
    kind: TARGET_KINDS.find((kind) => kind === about.kind),
    name: about.name,
    guessed: false,
  };
}

function isAboutAnother({ about }: Diagnosis, reference: Reference | undefined): boolean {
  return about.name !== undefined && !about.name.startsWith(reference?.name ?? '');
}

async function liveReply(
  context: Context,
  ask: Ask,
  match: Match,
  reference: Reference,
  restart: boolean,
): Promise<Reply> {
  const replaced = match.how === 'replaced';
  // A restart that was asked for one pod must not land on its successor.
  const reply = await examine(context, ask, match.target, restart && !replaced);
  const notice = `\`${reference.name ?? ''}\` no longer exists, so what you sent is out of date. This is its workload now.`;
  return withNotices(reply, replaced ? [notice] : []);
}

/** The live answer leads, unless the paste knows more or the cluster cannot be read. */
async function besidePaste(looking: Promise<Reply>, pasted: Diagnosis, ownPaste: boolean): Promise<Reply> {
  let live: Reply;
  try {
    live = await looking;
  } catch (error) {
    if (!(error instanceof ClusterError)) throw error;
    return {
      type: 'diagnosis',
      diagnosis: pasted,
      notices: [`I could not check this live. ${error.message}`],
    };
  }
  if (live.type !== 'diagnosis' || !live.live) return { type: 'diagnosis', diagnosis: pasted, notices: [] };

  const now = live.diagnosis;
  if (isInconclusive(now) && !isInconclusive(pasted) && pasted.status === 'failing') {
    const suits = (kind: string): boolean =>
      pasted.fixes.some((fix) => fix === kind) || (kind === 'restart' && !!live.live?.restartAsked);
    return { ...live, diagnosis: pasted, live: { ...live.live, offers: live.live.offers.filter(suits) } };
  }
  const failed = pasted.status === 'failing';
  const outdated =
    pasted.status !== 'unknown' &&
    (failed !== (now.status === 'failing') || (failed && !pasted.needsMore && pasted.cause !== now.cause));
  const notice = `${ownPaste ? 'Your paste' : 'What is above'} is out of date. It showed: ${pasted.title}.`;
  return withNotices(live, outdated ? [notice] : []);
}

function spoken({ namespace, kind, name }: Reference): string {
  if (name === undefined) return `the namespace \`${namespace ?? ''}\``;
  return `${kind ? `${kind} ` : ''}\`${name}\`${namespace ? ` in \`${namespace}\`` : ''}`;
}

function choice(reference: Reference, { matches, obstacles }: Lookup, restartAsked: boolean): Reply {
  const near = matches.every((match) => match.how === 'near');
  const question = near ? 'Did you mean one of these?' : 'Which one do you mean?';
  const finding = near
    ? `I did not find ${spoken(reference)}.`
    : `I found ${spoken(reference)} more than once.`;
  const prompt = [...obstacles, finding, question].join(' ');
  return { type: 'choice', prompt, targets: matches.map((match) => match.target), restartAsked };
}

function notFound(reference: Reference, { obstacles, searched }: Lookup): Reply {
  if (searched && obstacles.length === 0) {
    return problem(`I did not find ${spoken(reference)}, or anything like it, where this channel may look.`);
  }
  const { kind = 'pod', name, namespace } = reference;
  const what = name === undefined ? 'get pods' : `describe ${kind.toLowerCase()} ${name}`;
  const command = `kubectl ${what}${namespace ? ` -n ${namespace}` : ''}`;
  return problem(
    ...obstacles,
    `Paste the output of \`${command}\` here and mention me, and I will read that.`,
  );
}
