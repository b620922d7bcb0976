const MAX_WORDS = 400;
const MAX_WORD_LENGTH = 600;

export interface Word {
  text: string;
  raw: string;
  quoted: boolean;
}

/** Words in lower case, without the punctuation and the markup around them. */
export function splitWords(text: string): Word[] {
  return text
    .split(/\s+/, MAX_WORDS)
    .filter((raw) => raw && raw.length <= MAX_WORD_LENGTH)
    .flatMap((raw) => {
      // Slack and macOS turn a typed "--" into a dash.
      const bare = raw.replace(/^[`'"“‘(*_]+|[`'"”’)*_?!.,:;]+$/g, '').replace(/^[—–]/, '--');
      const parts = /^(-[\w-]+)=(.+)$/.exec(bare)?.slice(1) ?? [bare];
      return parts.map((part) => ({
        text: part.toLowerCase().replace(/^["']|['’]s$/g, ''),
        raw: part,
        quoted: /^`[^`]+`/.test(raw),
      }));
    })
    .filter((word) => word.text);
}
