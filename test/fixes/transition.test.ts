import { expect, test } from '@jest/globals';
import { canUndo } from '../../src/fixes/fix-record.js';
import { nextStepAt, transition } from '../../src/fixes/transition.js';

const TIMING = { previewSeconds: 600, stableSeconds: 20, verifySeconds: 300 };
const ready = (fingerprint) => ({ type: 'seen-ready', detail: '', fingerprint });
const unready = { type: 'seen-unready', detail: '', final: false };
const away = { type: 'unanswered', detail: 'Away.' };

/** Plays `[second, event]` pairs from a state whose time runs out at second 300. */
const play = (state, ...steps) =>
  steps.reduce((fix, [second, event]) => transition(fix, event, second * 1000, TIMING), {
    state,
    since: 0,
    deadline: 300_000,
    plan: { undoable: true },
  });

test.each([
  [
    'Ready is not yet fixed',
    [
      [1, ready('a')],
      [20, ready('a')],
    ],
    'verifying',
  ],
  [
    'Ready and steady is',
    [
      [1, ready('a')],
      [21, ready('a')],
    ],
    'fixed',
  ],
  [
    'a restart starts the wait anew',
    [
      [1, ready('a')],
      [21, ready('b')],
    ],
    'verifying',
  ],
  [
    'so does a moment of not being Ready',
    [
      [1, ready('a')],
      [10, unready],
      [21, ready('a')],
    ],
    'verifying',
  ],
  [
    'Ready just in time may finish its wait',
    [
      [299, ready('a')],
      [310, ready('a')],
      [319, ready('a')],
    ],
    'fixed',
  ],
  ['never Ready runs out of time', [[300, unready]], 'not-fixed'],
  [
    'a silent cluster is never taken for success',
    [
      [1, ready('a')],
      [300, away],
    ],
    'not-fixed',
  ],
])('%s', (_name, steps, state) => {
  expect(play('verifying', ...steps).state).toBe(state);
});

test('half a change is not fixed, and can be undone', () => {
  expect(canUndo(play('applying', [1, { type: 'half-done', detail: 'It changed.' }]))).toBe(true);
});

test('a late confirmation expires, even before the timer has run', () => {
  expect(play('previewed', [300, { type: 'confirmed', by: 'U1' }]).state).toBe('expired');
});

test.each(['requested', 'applying', 'verifying', 'fixed', 'cancelled', 'expired', 'stale', 'denied'])(
  '%s cannot be confirmed',
  (state) => {
    expect(play(state, [1, { type: 'confirmed', by: 'U1' }])).toEqual(play(state));
  },
);

test('a patch is watched for a revert for a quarter of an hour, and then left alone', () => {
  const fixed = play('verifying', [0, ready('a')], [20, ready('a')]);
  expect([nextStepAt(fixed, 900_000), nextStepAt(fixed, 920_000)]).toEqual([915_000, null]);
});
