import { expect, test } from '@jest/globals';
import { APP_SIGNATURES } from '../../../src/rules/app/find-signatures.js';
import { RULES } from '../../../src/rules/catalogue.js';
import { cluesOf, shortlister, withClues } from '../../../src/rules/signatures/clues.js';
import { CORPUS } from '../../support/corpus.js';

test.each([
  [/No such host|ENOTFOUND/, ['no such host', 'enotfound']],
  [/(?:read|write) timed? out/, [' time']],
  [/dial (?:tcp|(udp|ip)) \d+: refused/, [': refused']],
  [/a[|(]bc\|de\(f/, ['bc']],
  [/\u0026amp x{0,3}y/, ['amp ']],
  [/denied(?! by policy)|\d{3}/, ['denied', '']],
])('the clues of %s', (pattern, clues) => expect(cluesOf(pattern)).toEqual(clues));

test('clues hide no match of any signature', () => {
  const signatures = [...APP_SIGNATURES, ...RULES.flatMap(({ match }) => match)].flatMap(
    ({ signature }) => signature ?? [],
  );
  const lines = [...new Set(CORPUS.flatMap(({ text }) => text.split('\n')))];
  const hidden = signatures.flatMap(({ pattern, example }) => {
    const quick = withClues(pattern);
    return [...[example].flat(), ...lines].filter((line) => pattern.test(line) && !quick.test(line));
  });
  expect(hidden).toEqual([]);
});

test('the shortlist keeps, in order, every row that matches, and few that do not', () => {
  const shortlist = shortlister(APP_SIGNATURES, ({ pattern }) => pattern.clues());
  const examples = APP_SIGNATURES.flatMap(({ signature }) => signature.example);
  const matching = (rows, text) => rows.filter(({ signature }) => signature.pattern.test(text));
  for (const text of examples)
    expect(matching(shortlist(text), text)).toEqual(matching(APP_SIGNATURES, text));
  expect(shortlist('order stored').length).toBeLessThan(APP_SIGNATURES.length / 5);
});
