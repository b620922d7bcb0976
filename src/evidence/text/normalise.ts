import { anyOf } from '../patterns.js';
import { InputError } from '../source.js';
import { unwrap } from './unwrap.js';

/** Beyond this size, text came from a file or an API, and no terminal or chat has had its hands on it. */
export const LARGEST_PASTE = 512 * 1024;

/* eslint-disable no-control-regex */
const INVISIBLE = new RegExp(
  anyOf(
    /(?:\x1b|␛|\^\[|\ufffd)\[[\d;?]{0,20}[A-Za-z]/,
    // A colour code that lost its escape character on the way.
    /\[\d{1,2}(?:;\d{1,3}){0,4}m(?!\])/,
    /[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b-\u200f\u202a-\u202e\u2066-\u2069\ufeff]/,
  ),
  'g',
);
/* eslint-enable no-control-regex */

/** One pass that spares clean text all the others. */
const MAY_BE_MARKUP = /[^\t\n -{}~]|\^\[|\[\d[\d;]{0,17}m|^ {0,3}(?:>|&gt;)|```/m;
const EMPHASIS = /[*`\]]/;
const FRAMED_LINE = /^ {0,3}[│┃║|┌└├╭╰].*/gm;
const WRAPPED_ROW = /^\|.{60,320}\n[^|\n]/m;
const QUOTING = /^(?: {0,3}(?:>|&gt;)(?! ?(?:kubectl|oc) ) ?){1,4}|```(?:[a-z]{1,12}$)?/gm;

/** UTF-16 with no byte order mark has a NUL beside each letter, and a log that was truncated starts with many. */
export const withoutNul = (text: string): string => text.replaceAll('\0', '');

/** A file's text, ready to be masked. What is empty or not text at all is refused. */
export function readableText(decoded: string): string {
  const text = withoutNul(decoded);
  if (!/\S/.test(text)) throw new InputError('It is empty. Send the output of kubectl describe or logs.');
  const sample = text.slice(0, 8192);
  // eslint-disable-next-line no-control-regex
  const controls = sample.match(/[\x01-\x06\x0e-\x1a\x1c-\x1f]/g)?.length ?? 0;
  const undecodable = sample.match(/\ufffd/g)?.length ?? 0;
  if (controls > sample.length * 0.02 || undecodable > sample.length * 0.3) {
    throw new InputError('The input is binary, not text. Send the output of kubectl as text.');
  }
  return text;
}

/** Takes out what terminals, mail and chat add around the text. Every line keeps its number. */
export function withoutMarkup(text: string): string {
  if (!MAY_BE_MARKUP.test(text)) return text;
  const plain = text
    .replace(/\r{1,2}\n|\r/g, '\n')
    .replace(INVISIBLE, '')
    // A Windows editor's apostrophe and no-break space are not UTF-8, and arrive as replacement characters.
    .replace(/n\ufffdt\b/g, "n't")
    .replace(/[\u00a0\u2000-\u200a\u2028\u2029\u202f\u3000\ufffd]/g, ' ')
    .replace(/[“”„]/g, '"')
    .replace(/[‘’]/g, "'")
    .replace(QUOTING, '');
  if (plain.length > LARGEST_PASTE || !/[│┃║|┌└├╭╰]/.test(plain)) return plain;
  // The frame counts towards the width at which a row was wrapped.
  const whole = WRAPPED_ROW.test(plain) ? unwrap(plain.split('\n')).join('\n') : plain;
  return whole.replace(FRAMED_LINE, withoutFrame);
}

/** Undoes wrapping and emphasis. Every line keeps its number. */
export function asPrinted(text: string): string {
  if (text.length > LARGEST_PASTE) return text;
  const lines = unwrap(text.split('\n'));
  return (EMPHASIS.test(text) ? lines.map(withoutEmphasis) : lines).join('\n');
}

/** k9s draws a box around what it shows, and Markdown tables put bars between the columns. */
function withoutFrame(line: string): string {
  const inner = line.replace(/[─━═┌┐└┘├┤┬┴┼╭╮╰╯]+/g, ' ').replace(/^ {0,3}[│┃║|] ?/, '');
  return /[│┃║|]$/.test(inner.trimEnd()) ? inner.replace(/[│┃║|]/g, ' ').trimEnd() : inner;
}

/** People set words in bold and put single backticks around a paste. Editors turn names into links. */
function withoutEmphasis(line: string): string {
  if (!EMPHASIS.test(line)) return line;
  const plain = line
    .replace(/(?<![*\w])\*\*(?=\w)([^*]{1,2000})(?<! )\*\*(?!\*)/g, '$1')
    .replace(/\[([^\s[\]]{1,300})\]\(https?:[^\s()]{1,400}\)/g, '$1')
    .trimEnd();
  const ticks = plain.split('`').length - 1;
  if (ticks === 1) return plain.replace(/^( {0,40})`|`$/, '$1');
  return ticks === 2 ? plain.replace(/^( {0,40})`(.*)`$/, '$1$2') : plain;
}
