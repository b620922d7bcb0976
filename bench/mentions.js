import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { BOT, causeOf, expectCause, FLOOR, inRepository, median, startRig, until } from './rig.js';

const WARM_UP = 50;
const IDLE_MENTIONS = 300;
const BURST = 2000;
const BURST_ROUNDS = 3;
const CAUSE = 'crash.oom';

const describe = readFileSync(inRepository('test/corpus/lab/lab-crash.oom.txt'), 'utf8');
const padding = Array.from(
  { length: 14 },
  (_, n) => `\n                  team.example.com/note-${n}: reviewed`,
);
const fourKilobytes = describe.replace(
  'Annotations:      <none>',
  `Annotations:      owner: shop${padding.join('')}`,
);
const paste = (n) => `\`\`\`${fourKilobytes.replaceAll('returns', `returns${n % 200}`)}\`\`\``;

export async function idle() {
  const [floor, bot] = [await startRig(FLOOR), await startRig(BOT)];
  await sleep(3000);
  const memory = { floor: floor.residentMb(), bot: bot.residentMb() };

  // In turns, so that whatever else the machine does falls on both.
  const times = { floor: [], bot: [] };
  for (let n = 0; n < WARM_UP + IDLE_MENTIONS; n++) {
    times.floor.push((await floor.timeReply(paste(n))).ms);
    await sleep(15);
    const { ms, reply } = await bot.timeReply(paste(n));
    expectCause(causeOf(reply), CAUSE);
    times.bot.push(ms);
    await sleep(15);
  }
  await Promise.all([floor.stop(), bot.stop()]);

  const typical = (all) => median(all.slice(WARM_UP));
  return [
    {
      measure: 'Mention to reply, median',
      unit: 'ms',
      bot: typical(times.bot),
      floor: typical(times.floor),
      times: 3,
    },
    { measure: 'Memory when idle', unit: 'MB', ...memory, atMost: 200 },
  ];
}

async function burstOn(program) {
  const rig = await startRig(program);
  for (let n = 0; n < WARM_UP; n++) await rig.timeReply(paste(n));

  const [acks, replies] = [[], []];
  let finished;
  rig.slack.on('ack', (_, ms) => acks.push(ms));
  rig.slack.on('post', (reply) => ((finished = performance.now()), replies.push(reply)));
  const started = performance.now();
  for (let n = 0; n < BURST; n++) {
    rig.mention(paste(n));
    // Lets the sockets drain, so that no acknowledgement waits for this loop.
    if (n % 20 === 0) await new Promise(setImmediate);
  }
  await until('the burst to be answered', () => replies.length >= BURST && acks.length >= BURST, 300);
  await rig.stop();

  const threads = new Set(replies.map(({ thread_ts }) => thread_ts));
  if (threads.size !== BURST || replies.length !== BURST) {
    throw new Error(`${BURST} mentions got ${replies.length} replies in ${threads.size} threads.`);
  }
  return { seconds: (finished - started) / 1000, slowestAck: Math.max(...acks) / 1000, replies };
}

export async function burst() {
  const [floors, bots] = [[], []];
  for (let round = 0; round < BURST_ROUNDS; round++) {
    floors.push(await burstOn(FLOOR));
    bots.push(await burstOn(BOT));
  }
  for (const reply of bots.flatMap(({ replies }) => replies)) expectCause(causeOf(reply), CAUSE);
  const both = (figure) => ({ unit: 's', bot: figure(bots), floor: figure(floors) });
  return [
    { measure: 'Burst of 2,000', ...both((runs) => median(runs.map(({ seconds }) => seconds))), times: 2.5 },
    {
      measure: 'Its slowest acknowledgement',
      ...both((runs) => Math.max(...runs.map(({ slowestAck }) => slowestAck))),
      atMost: 3,
    },
  ];
}
