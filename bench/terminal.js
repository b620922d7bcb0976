import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expectCause, inRepository, MAIN, median, scratch, timeProgram } from './rig.js';

const HEAP = '--max-old-space-size=400';
const COUNT_LINES = 'fs.readFileSync(process.argv[1], "utf8").split("\\n").length';
const CRASH = '2026-03-12T11:00:00Z FATAL listen tcp :8080: bind: address already in use\n';

function explain(file, cause) {
  const { ms, output } = timeProgram(process.execPath, [HEAP, MAIN, 'explain', '--json', file]);
  expectCause(JSON.parse(output).cause, cause);
  return ms;
}

function inTurns(rounds, bot, floor) {
  const times = Array.from({ length: rounds }, () => [bot(), floor()]);
  return { bot: median(times.map(([ms]) => ms)), floor: median(times.map(([, ms]) => ms)) };
}

export function startUp() {
  const sample = inRepository('test/corpus/lab/lab-image.auth.txt');
  const times = inTurns(
    21,
    () => explain(sample, 'image.auth'),
    () => timeProgram(process.execPath, ['-e', '0']).ms,
  );
  return [{ measure: '`podmedic explain`, against `node -e 0`', unit: 'ms', ...times, times: 6 }];
}

/** No two lines alike, in three formats, with a warning in every fifty and the crash at the end. */
function writeLog(megabytes) {
  const lines = [];
  for (let n = 0, bytes = 0; bytes < megabytes * 1e6; n++) {
    const time = new Date(Date.UTC(2026, 2, 12, 10) + n * 10).toISOString();
    const id = ((n * 2654435761) >>> 0).toString(16);
    const usual = [
      `${time} INFO GET /api/orders/${n} 200 ${n % 97}ms request=${id}`,
      `{"time":"${time}","level":"info","msg":"order stored","order":${n},"trace":"${id}"}`,
      `time=${time} level=debug msg="cache lookup" key=cart:${id} hit=${n % 2 === 0}`,
    ][n % 3];
    const line = n % 50 === 0 ? `${time} WARN slow query took ${500 + (n % 900)}ms request=${id}` : usual;
    bytes += line.length + 1;
    lines.push(line);
  }
  const file = join(scratch, `${megabytes}.log`);
  writeFileSync(file, `${lines.join('\n')}\n${CRASH}`);
  return file;
}

export function bigLog() {
  const [small, large] = [2, 20].map((megabytes) => {
    const file = writeLog(megabytes);
    return inTurns(
      5,
      () => explain(file, 'app.port-in-use'),
      () => timeProgram(process.execPath, ['-e', COUNT_LINES, file]).ms,
    );
  });
  // The difference between the two leaves out the time that a process takes to start.
  const rate = (side) => 18 / ((large[side] - small[side]) / 1000);
  return [
    { measure: 'A 20 MB log, against a 2 MB one', unit: 'ms', bot: large.bot, floor: small.bot, times: 12 },
    {
      measure: 'Reading a log, against splitting it',
      unit: 'MB/s',
      bot: rate('bot'),
      floor: rate('floor'),
      atLeast: 20,
    },
  ];
}
