import { continues, MAX_CONTINUATION } from './event-rows.js';
import type { Line, Lines } from './lines.js';
import { isChat, levelOf } from './log-line.js';

const UNFINISHED = /(?::|\.go:\d+\])$/;
const OPEN_BRACKET = /\([^()]*$/;
/** What follows such a label may be a secret, which masking cannot know on a line of its own. */
const SECRET_LABEL = /(?:key|credential|secret|token|pass(?:word|phrase|wd)?|cookie|login|auth\w*)s?:$/i;

/** An error that stops at a colon or at klog's header, with the rest of its chain from the lines below. */
export function withRestOfChain(line: Line, lines: Lines): Line {
  if (!UNFINISHED.test(line.text.slice(-20)) || !isError(line.text)) return line;
  let { text } = line;
  for (let extra = 0; extra < MAX_CONTINUATION && goesOn(text, lines); extra++) {
    text += ` ${lines.next()?.text ?? ''}`;
  }
  return { ...line, text };
}

/** A heading, a person and a routine record also end a line with a colon. */
function isError(text: string): boolean {
  const level = levelOf(text);
  if (level) return level === 'error' || level === 'fatal';
  return text.includes(': ') && /\b(?:error|failed|unable|cannot)\b/i.test(text) && !isChat(text);
}

function goesOn(text: string, lines: Lines): boolean {
  const end = text.slice(-80);
  const next = lines.peek()?.text ?? '';
  // A lone word after a colon is a value, or the shell's `Killed`.
  const isLink = UNFINISHED.test(end) && !SECRET_LABEL.test(end) && /[ :]/.test(next);
  return (isLink || OPEN_BRACKET.test(end)) && !levelOf(next) && continues(text, lines);
}
