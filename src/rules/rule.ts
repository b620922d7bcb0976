import type { Container, Fact, Subject } from '../evidence/model.js';
import type { AppError } from './app/classify.js';
import type { Component } from './component.js';
import type { Confidence, FixKind, RelatedResource } from './constants.js';
import { withClues } from './signatures/clues.js';
import type { Signature } from './signatures/signature.js';

/**
 * How near a match is to the root: a `cause` explains an `effect` (a probe kill), a `hint` is weak
 * on its own, and a `symptom` (a back-off) says only that something is wrong.
 */
export const DEPTHS = ['cause', 'effect', 'hint', 'symptom'] as const;
export type Depth = (typeof DEPTHS)[number];

/** The steps of a pod's life. Getting past one clears its failures. Nothing clears an `end`. */
export const STAGES = [
  'admit',
  'schedule',
  'mount',
  'sandbox',
  'pull',
  'start',
  'run',
  'ready',
  'end',
] as const;
export type Stage = (typeof STAGES)[number];

export interface Pattern {
  test(text: string): boolean;
  /** Every match holds one of these, in lower case. */
  clues?: () => string[];
}

export interface Matcher {
  /** Who must have written the line. Absent: anyone. */
  from?: Component;
  text: Pattern;
  depth?: Depth;
  when?: (fact: Fact, subject: Subject) => boolean;
  /** The table row that `text` comes from. Without one, the match counts as exact. */
  signature?: Signature;
}

/** What a rule may draw on for its wording. */
export interface RuleContext {
  fact: Fact;
  /** Every fact that the rule matched, `fact` first. */
  facts: Fact[];
  subject: Subject;
  container?: Container;
  /** What `fact` was classified as, when it is an app's error. */
  error?: AppError;
  /** Everything else in the evidence, such as nodes, claims and quotas. */
  around: Subject[];
  /** How the pod template differs from the last revision that worked, as `field: before -> after`. */
  changes?: string[];
  /** The first group of the first pattern that matches one of `facts`. */
  pick: (...patterns: RegExp[]) => string | undefined;
}

export interface Wording {
  title?: string;
  summary: string;
  advice: string;
  commands?: string[];
  notes?: (string | false | undefined)[];
  /** Other facts that belong beside the matched one. */
  support?: (Fact | undefined)[];
  /** The reason is not in the evidence, and the first command would show it. */
  needsMore?: boolean;
  /** Overrides the confidence that follows from the match. */
  confidence?: Confidence;
  /** What would confirm the cause. It is shown only when the confidence is low. */
  toConfirm?: string;
  /** Why it can come back. It is shown only when the pod has recovered by itself. */
  mayRecur?: string;
  /** The rule's fixes that do not suit this case. */
  without?: FixKind[];
  image?: string;
  shared?: { kind: 'registry' | 'node'; name: string };
}

export interface Rule {
  id: string;
  title: string;
  stage: Stage;
  /** Of all rules, the first to match a line claims it. An `AppRule` has none. */
  match: Matcher[];
  /** Causes that this one explains when both are found. */
  supersedes?: string[];
  /** A later log line that shows the trouble to be over. */
  clearedBy?: Pattern;
  /** Once the pod is Ready, this was never worth a word. */
  ignoreOnceReady?: boolean;
  fixes?: FixKind[];
  /** `revisions` also says that a bad rollout can produce this cause. */
  fetch?: RelatedResource[];
  runbook?: string;
  explain(found: RuleContext): Wording;
}

/** The wording of a cause that `classify` finds in an app's log. */
export type AppRule = Omit<Rule, 'stage' | 'match'>;

export function by(
  from: Component | 'anyone',
  text: Pattern,
  depth?: Depth,
  when?: Matcher['when'],
): Matcher {
  return { from: from === 'anyone' ? undefined : from, text, depth, when };
}

/** One matcher for each row of a signature table. */
export function bySignatures(
  from: Component | 'anyone',
  table: Signature[],
  depth?: Depth,
  when?: Matcher['when'],
): Matcher[] {
  return table.map((signature) => ({ signature, ...by(from, withClues(signature.pattern), depth, when) }));
}
