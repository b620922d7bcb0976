import { printedLines } from '../../../evidence/logs/printed.js';
import { messageOf } from '../../../evidence/logs/message.js';
import {
  isToolsError,
  saysIgnored,
  saysStartFailed,
  soundsLikeTrouble,
} from '../../../evidence/logs/tone.js';
import { isErrorLevel, type Fact, type Subject } from '../../../evidence/model.js';
import { code, counted, times } from '../../../rules/format/text.js';
import { ROUTINE_WARNINGS } from '../../../rules/meanings/warnings.js';

/** Fewer repeats of a warning than this are no pattern. */
const REPEATS = 5;
const FEW_LINES = 3;
const MOST_WARNINGS = 20;
const FAILED_TRY =
  /\b(?:(?<!ing )error (?:while |when )?\w+ing|(?:failed|unable) to (?:connect|reach|resolve)|cannot reconcile|not (?:initiali[sz]ed|ready)|(?:rejected|failed|errors)[=:] ?[1-9]\d*)\b/i;
const KILLED = /\b(?:by|on|with) (?:signal 9|(?:signal )?SIGKILL)\b/;
const HAS_ERROR_FIELD = /\b(?:err|error)"?[=:] ?"[^"]{8}/;

/** What a log holds in which no failure lasts, with the error or warning that the reader should still see. */
export function logSummary(subject: Subject): { summary: string; notable?: Fact } | undefined {
  const lines = printedLines(subject);
  if (lines.length === 0) return undefined;
  const app = `The app${lines.some(({ log }) => log?.tone === 'ready') ? ' finishes starting, and' : ''}`;
  const roots = lines.filter((fact) => fact.log?.root === fact);
  const errors = roots.filter(isErrorLevel);
  const error = errors.findLast(({ log }) => log?.tone === 'trouble');
  if (error) return { summary: afterErrors(app, errors, error), notable: error };
  if (errors.length > 0)
    return { summary: `${app} logs only errors that are routine for it.`, notable: errors.at(-1) };
  const warnings = roots.filter(({ level }) => level === 'warning');
  const notable = warnings.findLast(
    ({ count, log, text }) =>
      log?.tone === 'trouble' &&
      (count >= REPEATS || (log.calmLinesAfter === 0 && (saysStartFailed(text) || soundsLikeTrouble(text)))),
  );
  if (notable)
    return { summary: `${app} logs no error, but warns${times(notable)}: ${said(notable)}.`, notable };
  // Many programs print their last words past their logger, so with no level.
  const last = lines.at(-1);
  if (last && !last.level && last.log?.tone === 'plain' && /\p{L}{2}/u.test(last.text) && roots.at(-2)?.level)
    return { summary: `${app} logs no line as an error, and ends with ${said(last)}.`, notable: last };
  const remark = roots.findLast(
    (fact) =>
      (HAS_ERROR_FIELD.test(fact.text) && !saysIgnored(fact.text)) ||
      isFailedTry(fact) ||
      KILLED.test(fact.text),
  );
  if (remark)
    return { summary: `${app} logs no line as an error, but notes ${said(remark)}.`, notable: remark };
  const bare = roots.findLast(
    ({ level, log, text }) => !level && log?.tone === 'trouble' && isToolsError(text),
  );
  if (bare) return { summary: `${app} goes on after ${said(bare)}.`, notable: bare };
  const gravest = warnings.findLast(({ text }) => soundsLikeTrouble(text) && !saysIgnored(text));
  if (gravest)
    return {
      summary: `${app} logs no error. It goes on after the warning ${said(gravest)}.`,
      notable: gravest,
    };
  return { summary: `${app} logs ${warnings.length > 0 ? 'warnings, but no error' : 'no error'}.` };
}

/** An error that is logged below the level of a warning, near the end of the log. */
export function isFailedTry({ text, level, log }: Fact): boolean {
  return level === 'info' && (log?.calmLinesAfter ?? Infinity) < FEW_LINES && FAILED_TRY.test(text);
}

/** What the log's last well-known warning amounts to. */
export function routineWarning(subject: Subject): string | undefined {
  const warnings = printedLines(subject).filter(({ level }) => level === 'warning');
  for (const { text } of warnings.slice(-MOST_WARNINGS).reverse()) {
    const row = ROUTINE_WARNINGS.find(({ pattern }) => pattern.test(text));
    if (row) return row.means;
  }
  return undefined;
}

function afterErrors(app: string, errors: Fact[], last: Fact): string {
  const { calmLinesAfter = 0, isIdleAfter } = last.log ?? {};
  if (calmLinesAfter === 0) return `Its log ends with an error: ${said(last)}.`;
  const count = errors.reduce((sum, error) => sum + error.count, 0);
  const goesOn = isIdleAfter
    ? 'answers only health checks'
    : `goes on ${calmLinesAfter < FEW_LINES ? 'briefly' : `for ${counted(calmLinesAfter, 'line')}`}`;
  return `${app} ${goesOn} after ${count === 1 ? 'the one error in its log' : `the last of ${count} errors`}: ${said(last)}.`;
}

function said({ text }: Fact): string {
  return code(messageOf(text));
}
