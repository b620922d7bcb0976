import type { Fact } from '../../evidence/model.js';
import { messageOf } from '../../evidence/logs/message.js';
import { kubectl, sh } from '../format/commands.js';
import { code, innermost, SEND_OUTPUT, sentences } from '../format/text.js';
import { HELM_ERRORS, TEMPLATE_ERRORS } from '../meanings/helm.js';
import { meaningIn, messageIn } from '../meanings/meaning.js';
import { by, type Rule, type RuleContext, type Wording } from '../rule.js';
import { isToolsOwn } from './who-ran-it.js';
import { byMessage } from '../by-message.js';
import { HELM_FAILED, HELM_REFUSED, ROLLOUT_WAITED_IN_VAIN } from './signatures/helm.js';

/** For each of Helm's own refusals: what it means, and the way out. */
const REFUSALS: [message: RegExp, summary: string, advice: string][] = [
  [
    /another operation|pending-/,
    "The release's last revision is still marked as pending, as happens when a Helm run is interrupted.",
    'If no other run is at work, `helm rollback` to the last revision that was deployed, and upgrade again. If there is none, uninstall the release first.',
  ],
  [
    /no deployed releases/,
    'No revision of the release was ever deployed, so there is nothing to upgrade from.',
    'Uninstall the failed release, which deletes what it created, and install it again.',
  ],
  [
    /cannot re-?use a name/,
    'A release of that name exists already, perhaps a failed one, which `helm list` shows only with `--all`.',
    'Use `helm upgrade --install`, or choose another name.',
  ],
  [
    /release: not found/,
    'Helm has no release of that name in this namespace.',
    'Find its namespace with `helm list --all-namespaces --all`, and pass that with `-n`.',
  ],
];

const HOOK_FAILED = /(hooks failed|failed p\w+-)/;

export const HELM_RULE: Rule = {
  id: 'client.helm-release',
  title: 'Helm cannot install or upgrade the release',
  stage: 'admit',
  match: [
    ...byMessage('anyone', HELM_REFUSED),
    ...byMessage('app', HELM_FAILED, 'hint'),
    by('app', /^(?!.*(?:no matches for kind|is forbidden: User))/, 'cause', isToolsOwn('helm')),
  ],
  explain(found) {
    const [, summary, advice] = REFUSALS.find(([message]) => message.test(found.fact.text)) ?? [];
    if (!summary || !advice)
      return {
        ...aboutTheChart(found),
        toConfirm: 'The whole output of that command, with `--debug`, would settle it.',
      };
    const { namespace, details } = found.subject;
    const release = found.pick(/"([^"]+)" has no deployed/) ?? details.helmRelease;
    return {
      summary,
      advice,
      commands: [
        release
          ? sh`helm history ${release}` + (namespace ? sh` -n ${namespace}` : '')
          : 'helm list --all-namespaces --all',
      ],
    };
  },
};

/** With `--debug`, Helm counts the failed pods of the hook's Job that it waits for. */
function failingHookJob({ subject, pick }: RuleContext): string | undefined {
  if (!pick(HOOK_FAILED)) return undefined;
  const count = subject.facts.findLast(({ text }) => text.includes(': Jobs active: '));
  return /\[debug\] (\S+): Jobs active: \d+, jobs failed: [1-9]/.exec(count?.text ?? '')?.[1];
}

function aboutTheChart(found: RuleContext): Wording {
  const { pick, fact } = found;
  const job = pick(/hooks? failed.{0,80}\bjob (\S+) failed/) ?? failingHookJob(found);
  if (job)
    return {
      summary: `The hook's Job ${code(job)} failed, so Helm stopped. The reason is in that Job's log.`,
      advice: SEND_OUTPUT,
      commands: [kubectl(found, sh`logs ${`job/${job}`}`)],
      needsMore: true,
    };
  const existing = pick(/(\w+ "[^"]+") in namespace "[^"]*" exists/, /([\w.]+ "[^"]+") already exists/);
  const meaning = meaningIn(HELM_ERRORS, found);
  if (!meaning && (existing ?? pick(/(already exists|ownership)/)))
    return {
      summary: `The chart creates ${code(existing, 'an object')}, which exists and does not belong to this release.${/customresourcedef/i.test(existing ?? '') ? ' An uninstall leaves CRDs behind, and deleting one deletes every object of its kind.' : ''}`,
      advice:
        'If another release owns it, rename it in the values. Otherwise delete it, or adopt it with `--take-ownership` (Helm 3.17 and later).',
    };
  const template = pick(/([\w-]+\/templates\/[\w./-]+(?::\d+)?)/);
  // A hook that fails is named by its template, which did render.
  if (template && !pick(/(Hook (?:pre|post)-\w+ \S+ failed)/)) {
    const fault = meaningIn(TEMPLATE_ERRORS, found);
    return {
      summary: sentences(
        `The template ${code(template)} does not render: ${code(innermost(fact.text.endsWith('):') ? messageIn(found) : fact.text))}.`,
        fault?.means,
      ),
      advice:
        fault?.advice ??
        'Set or correct the value that this line uses. `helm template --debug` shows what it renders, and changes nothing.',
    };
  }
  const reason =
    pick(/FAILED: (.+)/, /^Error: (.+)/, /\[debug\] (.+)/, /(cannot patch .+?):?$/) ??
    innermost(messageOf(fact.text));
  if (/^(?:UPGRADE|INSTALLATION) FAILED$/.test(reason))
    return {
      summary: "This is the end of Helm's `--debug` output. The reason is above it, and is not here.",
      advice: 'Send me the line that starts with `Error:`.',
      needsMore: true,
    };
  return {
    summary: sentences(`Helm stopped with ${code(reason)}.`, meaning?.means),
    advice:
      meaning?.advice ??
      "Check the command, the chart's version and your values against that message. `--dry-run --debug` shows more, and changes nothing.",
    commands: meaning?.commands,
    needsMore: meaning !== undefined && HOOK_FAILED.test(fact.text) && /timed out|deadline/i.test(fact.text),
    // Helm passes on the errors of the cluster too, so one that is not known may not be its own.
    confidence: meaning ? undefined : 'low',
  };
}

export const ROLLOUT_TIMEOUT_RULE: Rule = {
  id: 'unknown',
  title: 'The rollout did not finish, and this output does not say why',
  stage: 'admit',
  match: [
    ...byMessage('anyone', ROLLOUT_WAITED_IN_VAIN, 'symptom', ({ text }) => !HOOK_FAILED.test(text)),
    by('app', /^Error: context deadline exceeded$/, 'symptom', isToolsOwn('helm')),
  ],
  explain(found) {
    const waited = lastWaitedFor(found.subject.facts);
    return {
      summary: sentences(
        'The command gave up waiting for pods to become Ready.',
        waited && `The last that it waited for are those of the ${waited.kind} ${code(waited.name)}.`,
        'Only those pods can say why, and a longer timeout rarely helps.',
      ),
      advice: SEND_OUTPUT,
      commands: [
        kubectl(
          { subject: { ...found.subject, ...(waited && { namespace: waited.namespace }) } },
          'get pods,events',
        ),
      ],
      needsMore: true,
    };
  },
};

const NOT_READY =
  /\b(Deployment|StatefulSet|DaemonSet) is not ready: ([a-z\d-]+)\/([a-z\d][a-z\d.-]*[a-z\d])/;

/** With `--wait --debug`, Helm names the workload that it polls. */
export function lastWaitedFor(
  lines: Fact[],
): { line: Fact; kind: string; namespace: string; name: string } | undefined {
  const line = lines.findLast(({ text }) => NOT_READY.test(text));
  const [, kind = '', namespace = '', name = ''] = NOT_READY.exec(line?.text ?? '') ?? [];
  return line && { line, kind, namespace, name };
}
