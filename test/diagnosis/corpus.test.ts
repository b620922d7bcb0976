import { expect, test } from '@jest/globals';
import { score } from '../../src/cli/score.js';
import { RULES } from '../../src/rules/catalogue.js';
import { CORPUS, explain } from '../support/corpus.js';

const answers = CORPUS.map(({ label, text }) => ({ label, text, diagnosis: explain(text) }));
const idsWhere = (isFaulty) => answers.filter(isFaulty).map(({ label }) => label.id);

test('every labelled paste gets its cause, its status and only useful buttons', () => {
  const misses = answers
    .map(({ label, diagnosis }) => score(label, diagnosis))
    .filter(({ right, uselessFixes, missingFixes }) => !right || uselessFixes[0] || missingFixes[0]);
  expect(misses).toEqual([]);
});

test('every cause is the answer to a case', () => {
  const given = new Set(answers.map(({ diagnosis }) => diagnosis.cause));
  expect(RULES.map(({ id }) => id).filter((id) => !given.has(id))).toEqual([]);
});

test('a failure comes with a quote and with advice', () => {
  expect(
    idsWhere(
      ({ diagnosis: { status, evidence, advice } }) => status === 'failing' && !(evidence[0] && advice),
    ),
  ).toEqual([]);
});

test('a quote points at the line that it comes from', () => {
  const isOnItsLine = (lines) => (quote) => {
    const longest = (quote.text.slice(0, 60).match(/[A-Za-z]+/g) ?? ['']).sort(
      (a, b) => b.length - a.length,
    )[0];
    // YAML folds a message over the lines below its key.
    return lines
      .slice(quote.line - 1, quote.line + 2)
      .join()
      .includes(longest);
  };
  expect(idsWhere(({ text, diagnosis }) => !diagnosis.evidence.every(isOnItsLine(text.split('\n'))))).toEqual(
    [],
  );
});

test("an answer that can't tell gives the command that would", () => {
  expect(idsWhere(({ diagnosis }) => diagnosis.needsMore && !diagnosis.commands[0])).toEqual([]);
});

test('no sentence or command has a hole in it', () => {
  const hole = /undefined(?! (?:method|symbol|function))|NaN|``|\w {2}\w|\w [.,](?: |$)|(?:^| )''(?: |$)/;
  const holes = answers.flatMap(({ diagnosis: { title, summary, advice = '', notes, commands } }) =>
    [title, summary, advice, ...notes, ...commands].filter((text) =>
      hole.test(text.replace(/`[^`]+`/g, 'X')),
    ),
  );
  expect(holes).toEqual([]);
});
