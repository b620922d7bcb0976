import type { Fact } from '../evidence/model.js';
import { shortlister, withClues } from './signatures/clues.js';
import * as admission from './signatures/kubernetes/admission.js';
import { NO_OUTPUT } from './client/signatures/kubectl-error.js';
import * as config from './signatures/kubernetes/config.js';
import * as eviction from './signatures/kubernetes/eviction.js';
import * as reporters from './signatures/kubernetes/reporters.js';
import { withoutObjectNames } from './signatures/kubernetes/without-names.js';
import type { Signature } from './signatures/signature.js';

/** `cluster` is any other message of Kubernetes, and `app` any other log line. */
export type Component =
  'probe' | 'hook' | 'sandbox' | 'pull' | 'scheduler' | 'mount' | 'runtime' | 'kubectl' | 'cluster' | 'app';

/** Outermost first: a failed pull of the pause image is the sandbox's, and a probe's failed exec the probe's. */
const REPORTERS: [Component, ...Signature[][]][] = [
  ['probe', reporters.FROM_PROBE],
  ['hook', reporters.FROM_HOOK],
  ['sandbox', reporters.FROM_SANDBOX],
  ['pull', reporters.FROM_PULL],
  ['scheduler', reporters.FROM_SCHEDULER],
  ['mount', reporters.FROM_MOUNT],
  ['runtime', reporters.FROM_RUNTIME, config.MUST_NOT_RUN_AS_ROOT],
  ['kubectl', NO_OUTPUT],
  [
    'cluster',

    reporters.FROM_EVENT_RECORDER,
    admission.QUOTA_REFUSED,
    admission.POD_SECURITY_REFUSED,
    config.KEY_MISSING,
    eviction.OVER_STORAGE_LIMIT,
    eviction.NODE_LOW_ON_MEMORY,
    eviction.NODE_LOW_ON_DISK,
  ],
];

const rowsFor = shortlister(
  REPORTERS.flatMap(([component, ...tables]) =>
    tables.flat().map(({ pattern }) => ({ component, pattern: withClues(new RegExp(pattern, 'i')) })),
  ),
  ({ pattern }) => pattern.clues(),
);

/**
 * Who reported an error, which gives the family of its cause: "connection refused" means one thing from a
 * pull and another from a probe. A message of Kubernetes stays its own in whichever log quotes it.
 */
export function componentOf({ kind, text }: Fact): Component {
  const reporter = rowsFor(text).find(({ pattern }) => pattern.test(withoutObjectNames(text)))?.component;
  return reporter ?? (kind === 'log' || kind === 'chat' ? 'app' : 'cluster');
}
