/** An escape or a character class. Neither is read: each only ends a run of plain text. */
const ESCAPE_OR_CLASS = /\\(?:x..|u....|k<\w+>|\d+|.)|\[(?:\\.|[^\\\]])*\]/g;
const INNERMOST_GROUP = /\([^()]*\)/g;
const REPEATED = /.(?:[?*]|\{[\d,]+\})/g;
/** Without `_`, which stands for a name in a message whose names were taken out. */
const PLAIN_TEXT = /[a-z\d :;,="'-]+/g;

/** Every match of the pattern holds one of these, in lower case: the longest plain text of each alternative. */
export function cluesOf({ source }: RegExp): string[] {
  let outline = source.replace(ESCAPE_OR_CLASS, '.');
  while (outline.includes('(')) outline = outline.replace(INNERMOST_GROUP, '.');
  return outline
    .replace(REPEATED, '.')
    .toLowerCase()
    .split('|')
    .map((part) => part.match(PLAIN_TEXT)?.reduce((a, b) => (b.length > a.length ? b : a)) ?? '');
}

/** A pattern that says which words a text must hold to match it. */
export interface CluedPattern extends Pick<RegExp, 'test' | 'exec'> {
  clues: () => string[];
}

let last = { text: '', lower: '' };

/** A pattern that runs only on text that holds one of its clues, and so is most often never compiled. */
export function withClues(pattern: RegExp): CluedPattern {
  let known: string[] | undefined;
  const clues = (): string[] => (known ??= cluesOf(pattern));
  const mayMatch = (text: string): boolean => {
    if (text !== last.text) last = { text, lower: text.toLowerCase() };
    return clues().some((clue) => last.lower.includes(clue));
  };
  return {
    clues,
    test: (text) => mayMatch(text) && pattern.test(text),
    exec: (text) => (mayMatch(text) ? pattern.exec(text) : null),
  };
}

const KEY_LENGTH = 4;
const HASH_BITS = 13;
/** The hash of a row that no clue can rule out. */
const ALWAYS = 2 ** HASH_BITS;
const seen = new Uint8Array(ALWAYS + 1);

/**
 * Gives the rows that a text may match, in their order. A line is tried against hundreds of signatures, so this is
 * a Bloom filter: it hashes every four letters of the line once, and looks up four letters of each clue.
 */
export function shortlister<Row>(
  rows: Row[],
  cluesIn: (row: Row) => string[] | undefined,
): (text: string) => Row[] {
  let keys: { hash: number; row: Row }[] | undefined;
  return (text) => {
    keys ??= rows.flatMap((row) => (cluesIn(row) ?? ['']).map((clue) => ({ hash: hashOf(clue), row })));
    const lower = text.toLowerCase();
    seen.fill(0, 0, ALWAYS)[ALWAYS] = 1;
    for (let at = 0; at + KEY_LENGTH <= lower.length; at++) seen[hashAt(lower, at)] = 1;
    const listed: Row[] = [];
    for (const { hash, row } of keys) if (seen[hash] && listed.at(-1) !== row) listed.push(row);
    return listed;
  };
}

/** The middle of a phrase is rarer than its "failed to" or its "error". */
function hashOf(clue: string): number {
  return clue.length < KEY_LENGTH ? ALWAYS : hashAt(clue, (clue.length - KEY_LENGTH) >> 1);
}

function hashAt(text: string, at: number): number {
  let hash = 0;
  for (let next = at; next < at + KEY_LENGTH; next++) hash = hash * 37 + text.charCodeAt(next);
  return hash % ALWAYS;
}
