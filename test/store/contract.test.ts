import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { openQueues } from '../../src/queue/queues.js';
import { startWorkers } from '../../src/queue/workers.js';
import { RetryLaterError } from '../../src/service/jobs.js';
import { openStore } from '../../src/store/open-store.js';
import { eventually } from '../support/eventually.js';
import { describeRedis, freePort, startRedis } from '../support/servers/redis.js';
import { scratchDir } from '../support/scratch.js';

const HOUR = 3_600_000;
const put = (key, value, more = {}) => ({ key, value, ttlMs: HOUR, ...more });
const click = (id, argument = '') => ({
  type: 'click',
  id,
  user: 'U1',
  outsider: false,
  channel: 'C1',
  action: 'fix',
  subject: 's',
  argument,
});

async function all(entries) {
  const list = [];
  for await (const entry of entries) list.push(entry);
  return list;
}

function contract(prepare) {
  let store, location, server;
  beforeAll(async () => {
    ({ location, server } = await prepare());
    store = await openStore(location);
  }, 120_000);
  afterAll(async () => {
    await store.close();
    await server?.stop();
  });

  test('reads what was written, until it expires', async () => {
    await store.commit({ writes: [put('a', 'één 🙂'), put('brief', 'x', { ttlMs: 20 })] });
    await sleep(40);
    expect([await store.read('a'), await store.read('brief'), await store.read('never')]).toEqual([
      'één 🙂',
      undefined,
      undefined,
    ]);
  });

  test('makes no part of a change when one expectation fails', async () => {
    await store.commit({ writes: [put('guard', 'old')] });
    const change = (expected) => ({
      writes: [put('side', 'x'), put('guard', 'new', { expect: expected })],
      pushes: [{ key: 'side-list', value: 'x', keep: 2, ttlMs: HOUR }],
      appends: [{ log: 'cases', value: 'x' }],
      timer: { id: 'side', at: 1 },
    });
    const state = async () => [
      await store.read('side'),
      await store.list('side-list'),
      await all(store.entries('cases')),
      await store.due(1),
    ];

    expect([await store.commit(change('other')), await store.commit(change(null))]).toEqual([false, false]);
    expect(await state()).toEqual([undefined, [], [], []]);
    expect(await store.commit(change('old'))).toBe(true);
    expect(await state()).toEqual(['x', ['x'], ['x'], ['side']]);
    await store.commit({ timer: { id: 'side', at: null } });
  });

  test('makes a change that expects an empty list only while it is empty', async () => {
    const change = (value) => ({
      expectEmpty: ['firsts'],
      pushes: [{ key: 'firsts', value, keep: 2, ttlMs: HOUR }],
    });
    expect([await store.commit(change('a')), await store.commit(change('b'))]).toEqual([true, false]);
    expect(await store.list('firsts')).toEqual(['a']);
  });

  test('lets one of many racing writers win', async () => {
    const racers = Array.from({ length: 20 }, (_, n) =>
      store.commit({ writes: [put('race', `${n}`, { expect: null })] }),
    );
    const results = await Promise.all(racers);
    expect(results.filter(Boolean)).toHaveLength(1);
    expect(await store.read('race')).toBe(`${results.indexOf(true)}`);
  });

  test('keeps the newest values of a list', async () => {
    for (const value of 'abcd')
      await store.commit({ pushes: [{ key: 'list', value, keep: 3, ttlMs: HOUR }] });
    expect(await store.list('list')).toEqual(['d', 'c', 'b']);
  });

  test('counts within a window', async () => {
    expect(await store.count(['n'], HOUR)).toEqual([1]);
    expect(await store.count(['n', 'm'], 10)).toEqual([2, 1]);
    await sleep(30);
    expect(await store.count(['n', 'm'], 10)).toEqual([3, 1]);
  });

  test('gives timers when they are due, at their latest setting', async () => {
    for (const [id, at] of [
      ['late', 300],
      ['early', 100],
      ['moved', 50],
      ['moved', 900],
      ['gone', 10],
      ['gone', null],
    ]) {
      await store.commit({ timer: { id, at } });
    }
    expect(await store.due(300)).toEqual(['early', 'late']);
  });

  test('reads a long log in order, and prunes it by age', async () => {
    const values = Array.from({ length: 1100 }, (_, n) => `entry ${n}`);
    await store.commit({ appends: values.map((value) => ({ log: 'audit', value })) });
    expect(await all(store.entries('audit'))).toEqual(values);

    await sleep(20);
    const cut = Date.now();
    await sleep(20);
    await store.commit({ appends: [{ log: 'audit', value: 'newer' }] });
    await store.prune({ audit: cut, cases: 0 });
    expect(await all(store.entries('audit'))).toEqual(['newer']);
    expect(await all(store.entries('cases'))).toEqual(['x']);
  });

  test('runs each job once, whatever text it holds, and again when it asks for later', async () => {
    const queues = await openQueues(store.queues, () => {});
    const awkward = 'nul \0 half \ud83d';
    for (const job of [click('one', awkward), click('one', 'again'), click('slow')])
      await queues.enqueue(job);
    expect(await queues.depths()).toContainEqual({ queue: 'actions', state: 'waiting', jobs: 2 });

    const ran = [];
    const handle = async (job) => {
      ran.push(job);
      if (job.id === 'slow' && ran.filter(({ id }) => id === 'slow').length < 9) throw new RetryLaterError(1);
    };
    const workers = await startWorkers(store.queues, {
      handle,
      enqueue: queues.enqueue,
      onFailure: () => {},
    });
    await eventually(() => ran.length === 10);
    await queues.enqueue(click('one', 'after it finished'));
    await queues.enqueue(click('last'));
    await eventually(() => ran.at(-1).id === 'last');
    await workers.close();

    expect(ran.filter(({ id }) => id === 'one')).toEqual([click('one', awkward)]);
    expect((await queues.depths()).filter(({ jobs }) => jobs > 0)).toEqual([]);
    await queues.close();
  });

  test('holds its records when it is opened again', async () => {
    await store.close();
    store = await openStore(location);
    expect(await store.read('a')).toBe('één 🙂');
    await expect(store.probe()).resolves.toBeUndefined();
  });
}

describe('the embedded store', () => contract(() => ({ location: { dataDir: scratchDir() } })));

describeRedis('Redis with a password', () =>
  contract(async () => {
    const server = await startRedis(['--requirepass', 'p@ss/word']);
    return { server, location: { redisUrl: `redis://:p%40ss%2Fword@127.0.0.1:${server.port}` } };
  }),
);

describeRedis('Redis Cluster', () =>
  contract(async () => {
    const args = [
      '--cluster-enabled',
      'yes',
      '--cluster-announce-ip',
      '127.0.0.1',
      '--cluster-port',
      `${await freePort()}`,
    ];
    const server = await startRedis(args);
    await server.use((redis) => redis.call('CLUSTER', 'ADDSLOTSRANGE', 0, 16383));
    await eventually(async () =>
      (await server.use((redis) => redis.cluster('INFO'))).includes('cluster_state:ok'),
    );
    return { server, location: { redisUrl: server.url } };
  }),
);
