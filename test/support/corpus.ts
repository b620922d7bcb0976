import { readFileSync } from 'node:fs';
import { parseLabels } from '../../src/cli/score.js';
import { diagnose } from '../../src/diagnosis/diagnose.js';

/** Every labelled paste in the repository, as `{ label, text }`. */
export const CORPUS = ['test/corpus/lab', 'test/corpus/cases'].flatMap((dir) =>
  parseLabels(dir, readFileSync(`${dir}/labels.jsonl`, 'utf8')).map((label) => ({
    label,
    text: readFileSync(`${dir}/${label.id}.txt`, 'utf8'),
  })),
);

export const explain = (text, options?) => diagnose([{ name: 'paste', text }], options);

export function verdictOf(text) {
  const { cause, status } = explain(text);
  return `${cause} ${status}`;
}
