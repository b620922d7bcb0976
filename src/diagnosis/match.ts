import type { Container, Fact, Subject } from '../evidence/model.js';
import { containerOf } from '../rules/container-state.js';
import { reporterOf, type Reporter } from '../rules/reporter.js';
import type { Depth, Rule } from '../rules/rule.js';

/** One fact that one rule claims. */
export interface Match {
  rule: Rule;
  fact: Fact;
  reporter: Reporter;
  depth: Depth;
  container?: Container;
}

/** After this many routine lines, an app has got over a warning, or an error. */
const OUTLIVED = { warning: 3, error: 25 };

export function matchFacts(subject: Subject, facts: Fact[], rules: Rule[], teamRules: Rule[]): Match[] {
  const lastFatal = facts.findLast(({ level }) => level === 'fatal');
  return facts.flatMap((fact) => {
    const reporter = reporterOf(fact);
    for (const rule of rules) {
      const matcher = rule.match.find(
        ({ from, text, when }) =>
          (from ?? reporter) === reporter && text.test(fact.text) && (when?.(fact, subject) ?? true),
      );
      if (!matcher) continue;
      const stated = matcher.depth ?? 'cause';
      const depth = teamRules.includes(rule) ? stated : weigh(fact, stated, subject, lastFatal);
      return depth ? [{ rule, fact, reporter, depth, container: containerOf(fact, subject) }] : [];
    }
    return [];
  });
}

/** Healthy logs are full of scary words. A line counts by its level, and by what the app did next. */
function weigh(
  { level, log, count }: Fact,
  depth: Depth,
  subject: Subject,
  lastFatal: Fact | undefined,
): Depth | undefined {
  if (!log || level === 'fatal' || depth === 'symptom') return depth;
  const { routineAfter } = log;
  if (level === 'info')
    return routineAfter === 0 || (count > 2 && routineAfter < OUTLIVED.warning) ? 'hint' : undefined;
  if (level === 'warning')
    return routineAfter < (count > 2 ? OUTLIVED.error : OUTLIVED.warning) ? 'hint' : undefined;
  if (subject.ready && !log.previous && routineAfter >= (count > 2 ? OUTLIVED.error : OUTLIVED.warning))
    return undefined;
  const fatalLog = lastFatal?.log;
  const diedOfSomethingElse =
    fatalLog?.id === log.id && routineAfter - fatalLog.routineAfter >= OUTLIVED.warning;
  return diedOfSomethingElse || routineAfter >= OUTLIVED.error ? 'hint' : depth;
}
