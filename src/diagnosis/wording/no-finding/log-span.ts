import { secondsApart } from '../../../evidence/logs/line.js';
import { isHealthCheck, requestIn, statusOfRequest } from '../../../evidence/logs/requests.js';
import type { Fact } from '../../../evidence/model.js';
import { inWords } from '../../../kube/durations.js';
import { code, sentences, times } from '../../../rules/format/text.js';
import type { QuietReading } from './quiet-log.js';

// What a quiet log rules out by the time that it covers, and by the requests that it answers in that time.

/** A log of fewer seconds than this is a glimpse. */
const GLIMPSE = 30;
/** Clock times carry no date, so a longer span may as well be two excerpts out of order. */
const LONGEST_SPAN = 6 * 3600;

/** In seconds. NaN when the lines have no times, or those are of several days or do not only go forward. */
export function spanOf(lines: Fact[]): number {
  const timed = lines.filter(({ last }) => last);
  if (timed.some(({ log }) => log?.spansDays)) return NaN;
  const end = timed.at(-1)?.last;
  const seconds = Math.max(...timed.map(({ first }) => secondsApart(first, end)), timed.length > 0 ? 0 : NaN);
  return seconds <= LONGEST_SPAN ? seconds : NaN;
}

export function answersRequests(lines: Fact[]): QuietReading | undefined {
  const requests = lines.flatMap((line) => {
    const status = statusOfRequest(line.text);
    return status ? { line, status } : [];
  });
  const latest = requests.at(-1);
  if (!latest) return undefined;
  if (latest.status >= 500 && isHealthCheck(latest.line.text))
    return {
      line: latest.line,
      means: `Its health check ${code(requestIn(latest.line.text))} last answers ${latest.status}. So the process runs, but if a probe uses that path, the pod is not Ready or gets restarted.`,
    };
  const real = requests.filter(({ line }) => !isHealthCheck(line.text));
  if (real.length === 0 || latest.line.log?.isSkimmed || requests.some(({ status }) => status >= 500))
    return undefined;
  const refused = real.findLast(({ status }) => status >= 400);
  return {
    line: (refused ?? latest).line,
    means: sentences(
      `It answers requests, and I see no 5xx among them, so it was up and reachable. A 502 or 504 from that time most likely came from a proxy in front of it, or another replica.`,
      refused &&
        `It turns down ${code(requestIn(refused.line.text))}${times(refused.line)} with a ${refused.status}, which a restart is unlikely to change.`,
    ),
  };
}

export function coversTime(lines: Fact[]): QuietReading | undefined {
  const line = lines.findLast(({ last }) => last);
  const seconds = spanOf(lines);
  if (!line || Number.isNaN(seconds)) return undefined;
  if (seconds < GLIMPSE)
    return {
      line,
      wantsLastRun: true,
      means: `These lines cover only ${seconds < 2 ? 'a moment' : inWords(seconds)}, at ${line.last ?? ''}. If it crashes, the reason is in the last lines of the run that ended, which plain \`kubectl logs\` no longer shows once it has restarted.`,
    };
  return {
    line,
    means: `It logs over ${inWords(seconds)}, up to ${line.last ?? ''}, so if this is one run, it does not die as it starts. If that time is long past and nothing follows, it may hang. If the trouble was at another time, \`--since-time\` gets that part.`,
  };
}
