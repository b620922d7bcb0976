import { unwrap } from './unwrap.js';

/** Beyond this size, text came from a file or an API and no terminal has wrapped it. */
const LARGEST_PASTE = 512 * 1024;

/** Undoes what terminals, editors and chat do to text. Every line keeps its number. */
export function normalise(text: string): string {
  const plain = text
    .replace(/\r{1,2}\n|\r/g, '\n')
    // eslint-disable-next-line no-control-regex
    .replace(
      /(?:\x1b|␛|\^\[)\[[\d;?]{0,20}[A-Za-z]|\[\d{1,2}(?:;\d{1,3}){0,4}m(?!\])|[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b-\u200f\u202a-\u202e\u2066-\u2069\ufeff]/g,
      '',
    )
    .replace(/[\u00a0\u2000-\u200a\u2028\u2029\u202f\u3000]/g, ' ')
    .replace(/[“”„]/g, '"')
    .replace(/[‘’]/g, "'")
    .replace(/^(?: {0,3}>(?! ?(?:kubectl|oc) ) ?){1,4}|```(?:[a-z]{1,12}$)?/gm, '');
  if (plain.length > LARGEST_PASTE) return plain;
  return unwrap(plain.split('\n').map(withoutFrame)).join('\n');
}

/** k9s draws a box around what it shows, and Markdown tables put bars between the columns. */
function withoutFrame(line: string): string {
  if (!/^ {0,3}[│┃║|┌└├╭╰]/.test(line)) return line;
  const inner = line.replace(/[─━═┌┐└┘├┤┬┴┼╭╮╰╯]+/g, ' ').replace(/^ {0,3}[│┃║|] ?/, '');
  return /[│┃║|]$/.test(inner.trimEnd()) ? inner.replace(/[│┃║|]/g, ' ').trimEnd() : inner;
}
