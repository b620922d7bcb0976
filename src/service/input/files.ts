import { InputError, MAX_INPUT_BYTES } from '../../evidence/source.js';
import { unpackFile } from '../../files/unpack.js';
import { isRefusal } from '../chat/chat.js';
import type { Context } from '../context.js';
import type { Message } from '../jobs.js';
import type { Foci } from './choose-sources.js';
import type { Conversation } from './messages.js';
import { LARGE_BYTES } from './paste-reader.js';
import type { Paste, PasteResult } from './diagnose-pastes.js';

const MAX_FILES = 10;
/** However small these are, reading them takes the memory of a large file. */
const GROWS_WHEN_READ = /\.(?:gz|png|jpe?g)$/i;

/** Downloads the messages' files and diagnoses them together with the text. */
export function readConversation(
  context: Context,
  { earlier, parts }: Conversation,
  foci: Foci,
): Promise<PasteResult> {
  const messages = [...earlier, ...parts];
  const read = async (): Promise<PasteResult> => {
    const { files, problems } = await downloadFiles(context, messages, parts);
    const pastes = messages.flatMap((message) => [
      ...textOf(message, parts.includes(message)),
      ...files.filter((file) => file.ts === message.ts),
    ]);
    const reading = await context.pasteReader.read({ pastes, ...foci });
    return { ...reading, problems: [...problems, ...reading.problems] };
  };
  const bytes = messages
    .flatMap((message) => message.files)
    .map(({ name, size }) => (size === undefined || GROWS_WHEN_READ.test(name) ? MAX_INPUT_BYTES : size))
    .filter((size) => size <= MAX_INPUT_BYTES)
    .reduce((sum, size) => sum + size, 0);
  return bytes > LARGE_BYTES ? context.pasteReader.withRoomForLarge(read) : read();
}

function textOf({ text, attached, user, author, ts, isMasked }: Message, own: boolean): Paste[] {
  return [
    { name: 'message', content: text, user, ts, own, isMasked },
    { name: 'attachment', content: attached, user, author, ts, own, isMasked },
  ].filter((paste) => paste.content.trim() !== '');
}

async function downloadFiles(
  { chat }: Context,
  messages: Message[],
  own: Message[],
): Promise<{ files: Paste[]; problems: string[] }> {
  const files: Paste[] = [];
  const problems: string[] = [];
  // Newest first, so that what was just sent is never crowded out by the rest of the thread.
  const wanted = messages.toReversed().flatMap((message) => message.files.map((file) => ({ file, message })));
  if (wanted.length > MAX_FILES) problems.push(`I read only the newest ${MAX_FILES} files.`);

  let budget = MAX_INPUT_BYTES;
  for (const { file, message } of wanted.slice(0, MAX_FILES)) {
    try {
      const { content, isPicture } = await unpackFile(await chat.download(file, budget), budget);
      budget -= content.length;
      files.push({
        name: file.name,
        content,
        isPicture,
        user: message.user,
        ts: message.ts,
        author: file.author,
        own: own.includes(message),
      });
    } catch (error) {
      if (!(error instanceof InputError) && !isRefusal(error)) throw error;
      problems.push(`I could not read \`${file.name}\`: ${error.message}`);
    }
  }
  return { files, problems };
}
