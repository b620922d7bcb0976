import type { Fact } from '../evidence/model.js';
import { bySignatures, type Matcher } from './rule.js';
import { withoutObjectNames } from './signatures/kubernetes/without-names.js';

/** Matchers for a table of Kubernetes' own messages, in which names are data and match nothing. */
export function byMessage(...table: Parameters<typeof bySignatures>): Matcher[] {
  return bySignatures(...table).map((matcher): Matcher => {
    const { from, text, when, signature } = matcher;
    // Kubernetes' exact words count at any level. A common phrase in a routine line is only a phrase.
    const isTooWeak = ({ log, level }: Fact): boolean =>
      log !== undefined && level === 'info' && from !== 'app' && signature?.strength !== 'exact';
    return {
      ...matcher,
      text: { clues: text.clues, test: (line) => text.test(withoutObjectNames(line)) },
      when: (fact, subject) => !isTooWeak(fact) && (when?.(fact, subject) ?? true),
    };
  });
}
