import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { CORPUS, explain, verdictOf } from '../support/corpus.js';
import { MANGLERS } from './manglers.js';

const SEED = 20_240_611;
const cases = CORPUS.map(({ label, text }) => ({ id: label.id, text, verdict: verdictOf(text) }));

test.each(Object.entries(MANGLERS))('no verdict changes with %s', (_name, mangler) => {
  const mangles = fc.sample(mangler, { seed: SEED, numRuns: cases.length });
  const changed = cases
    .map(({ id, text, verdict }, index) => ({ id, verdict, now: verdictOf(mangles[index](text)) }))
    .filter(({ verdict, now }) => now !== verdict)
    .map(({ id, now }) => `${id}: ${now}`);
  expect(changed).toEqual([]);
});

test('no verdict changes when several of them strike one paste', () => {
  const some = (...names) =>
    fc.option(fc.oneof(...names.map((name) => MANGLERS[name])), { nil: (text) => text });
  const steps = fc.tuple(
    some('lost indentation', 'localised dates'),
    some('curly quotes', 'colour codes'),
    some('double spacing', 'quoting', 'non-breaking spaces'),
    some('chat around it', 'a code fence'),
    some('CRLF', 'a BOM', 'UTF-16'),
  );
  fc.assert(
    fc.property(fc.constantFrom(...cases), steps, ({ text, verdict }, mangles) => {
      expect(verdictOf(mangles.reduce((sofar, mangle) => mangle(sofar), text))).toBe(verdict);
    }),
    { seed: SEED, numRuns: 500 },
  );
});

test('a lab capture that is cut off keeps its cause for as long as it holds the evidence', () => {
  const failing = cases.filter(({ id, verdict }) => id.startsWith('lab-') && verdict.endsWith('failing'));
  fc.assert(
    fc.property(fc.constantFrom(...failing), fc.nat(), ({ text, verdict }, cut) => {
      const lines = text.split('\n');
      // A folded message or a state runs on for a few lines below the one that is quoted.
      const needed = Math.max(...explain(text).evidence.map(({ line }) => line)) + 8;
      const head = lines.slice(0, needed).join('\n');
      const rest = text.slice(head.length);
      expect(verdictOf(head + rest.slice(0, cut % (rest.length + 1)))).toBe(verdict);
    }),
    { seed: SEED, numRuns: 400 },
  );
});
