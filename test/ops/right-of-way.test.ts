import { expect, test } from '@jest/globals';
import { RightOfWay } from '../../src/ops/right-of-way.js';

/** Starts urgent work that lasts until the function that this returns is called. */
function crowd(way, count) {
  let finish;
  const work = new Promise((resolve) => (finish = resolve));
  for (let n = 0; n < count; n++) void way.take(() => work);
  return finish;
}

const turn = () => new Promise(setImmediate);

test.each([
  [2, true],
  [50, false],
])('beside %i urgent tasks, other work goes on at once: %s', async (count, goesOn) => {
  const way = new RightOfWay();
  const finish = crowd(way, count);
  let hasGoneOn = false;
  const given = way.give().then(() => (hasGoneOn = true));
  await turn();
  expect(hasGoneOn).toBe(goesOn);
  finish();
  await given;
});

test('other work goes on in the end, although the urgent never ends', async () => {
  const way = new RightOfWay();
  crowd(way, 50);
  await expect(way.give()).resolves.toBeUndefined();
});
