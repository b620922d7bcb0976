import { DURATION } from '../../kube/durations.js';
import type { Collector } from '../collector.js';
import { anyOf } from '../patterns.js';
import type { Line, Lines } from '../text/lines.js';

const LONGEST_ASIDE = 500;
const CHANGE_MADE =
  /^[a-z][a-z\d.]{1,100}(?:\/\S+| "\S+") (?:created|configured|unchanged|deleted|patched|scaled|restarted|\w+ updated)$/;
const ASIDE = anyOf(
  // What people write where they left lines out.
  /^[[(<]? ?(?:[.…] ?){2,12}[\])>]?$|^…$|^[.…[(<-]{1,5} ?(?:snip(?:ped)?|truncated|omitted|redacted) ?[.…\])>-]{1,5}$/,
  // Instructions in a banner or a chart's notes, which speak of errors that have not happened.
  /^(?:If (?:you|this|the)|In order to) [a-z]|^(?:Tip|TIP|Hint|Note|NOTE): [Ii]f you /,
  // What kubectl says of its own work.
  /^Default(?:ed|ing) container |^Found \d+ pods, using |^If you don't see a command prompt|^To further debug and diagnose/,
  /^(?:Kubernetes (?:master|control plane)|CoreDNS|KubeDNS) is running at /,
  /^Edit cancelled, no changes made|^Release "\S+" does not exist\. Installing it now/,
  // The header of `watch`, and make's word that a command of its own failed.
  /^Every \d+[.,]\ds: |^make(?:\[\d+\])?: \*\*\* \[.{1,200}\] Error \d+$/,
  // A field that was cut from the rest of its description.
  /^[A-Z][A-Za-z -]{1,30}: +<none>$|^(?:pod-template|controller-revision)-hash=\S+$/,
  CHANGE_MADE,
  /^Waiting for (?:deployment|daemon set|statefulset) (?:"\S+" rollout|spec update)/,
);
const EMPTY_OR_AGE = new RegExp(String.raw`^(?:${DURATION}|<none>|\d+[KMG]i)$`);
const COMMAND_ERROR = anyOf(
  /^(?:Error from server|error: You must be|Unable to connect to the server|The connection to the server)/,
  /^error: error (?:executing|parsing) (?:jsonpath|template)/,
  /^The \w+ "\S+" is invalid|^Error: (?:UPGRADE|INSTALLATION) FAILED|^E\d{4} [\d:.]+ +\d{3,} memcache\.go/,
);

/** A line that stands among logs and is no part of one. */
export function isAside(text: string): boolean {
  return text.length <= LONGEST_ASIDE && (ASIDE.test(text) || isRowOfOtherTable(text));
}

/** Keeps the little that kubectl's own words show. */
export function noteAside({ text }: Line, collector: Collector): void {
  if (text.length > LONGEST_ASIDE) return;
  if (CHANGE_MADE.test(text) && /(?:created|configured|unchanged)$/.test(text))
    collector.applied = { namespace: collector.prompt?.namespace };
  // With no `-c`, it shows the log of one container, and says which others there are.
  const [, shown, all = ''] = /^Defaulted container "([a-z\d-]+)" out of: (.+)/.exec(text) ?? [];
  const others = all.split(', ').filter((name) => /^[a-z\d-]+$/.test(name) && name !== shown);
  if (shown && others.length > 0 && collector.prompt?.verb !== 'exec')
    collector.prompted().defaulted = { shown, others };
}

const SUGGESTS =
  /\b(?:common|possible|likely|potential) (?:reasons?|causes?|solutions?)\b.{0,30}:$|^(?:In addition to|Things to (?:check|try)|Suggestions?).{0,40}:$/i;

/** Skips a list of what might be wrong, if this line heads one. It speaks of errors that may not have happened. */
export function skipSuggestions({ text }: Line, lines: Lines): boolean {
  const isBullet = (): boolean => /^(?:[*•-]|\d[.)]) /.test(lines.peek()?.text ?? '');
  if (text.length > 100 || !SUGGESTS.test(text) || !isBullet()) return false;
  while (isBullet()) lines.next();
  return true;
}

/** A row that holds a message, as those of Flux do, is still worth reading. */
function isRowOfOtherTable(text: string): boolean {
  const cells = text.split(/\s{2,}/);
  return (
    (cells.length > 2 || (cells.length === 2 && !cells[0]?.includes(' '))) &&
    /^[a-z]/.test(text) &&
    !text.includes(': ') &&
    cells.some((cell) => EMPTY_OR_AGE.test(cell))
  );
}

/** kubectl's or Helm's own error. */
export function isCommandError(text: string): boolean {
  return COMMAND_ERROR.test(text);
}
