import type { Level, Tone } from '../model.js';
import { anyCase, anyOf } from '../patterns.js';
import { failedStatusOf, isHealthCheck } from './requests.js';

/** What a line says of how the app is doing, whatever its subject. */

const TROUBLE = anyCase(
  /\b(?:err(?:or)?s?|fail(?:s|ed|ures?|ing)?)\b(?!\.(?:log|html|txt)\b|"?[=:] ?(?:0\b|"?<?nil|null|false|""|\[\]))(?<!\b(?:0|no|without) \w+|\b0 \w+\(s\) failed)/,
  /\b(?:fatal|panic|\w*exception|cannot|unable|could not|denied|refus(?:ed|ing)|invalid|illegal|forbidden|unauthori[sz]ed)\b/,
  /\b(?:ca|could|does|did|is|was)n't\b|\b(?:not (?:found|permitted|allowed|supported|exist)|no such|no response|timed out|timeout reached|exceeded|abort(?:ed|ing)?)\b/,
  /\b(?:on|by|with|sent|to) '?(?:signal:? )?SIGKILL\b|\b(?:on|by|with|to) '?signal:? 9\b/,
  /^Usage(?: of \S+)?:(?! \d| (?:counter|gauge|label)$)|^[✗✘❌] /,
);

const READY = anyCase(
  /\bready (?:to (?:accept|serve|handle|receive)|for (?:connections|start up|use))|\b(?:is|are) (?:now |fully )?(?:ready|up and running)\b(?! to)/,
  /\b(?:listening|serving) (?:on|at|for|and|https?|insecurely|securely)\b|\bserver listen(?:ing)?\b|\b(?:running|available|started) (?:on|at) (?:port|https?:|:?\d)/,
  /\bstart(?:up|-up)? (?:is )?complete|\bstarted (?:\w+ )?(?:in|after) \d|\bstartup in \[?\d|\bsuccessfully started|\b(?:started|sub-systems initialized) successfully/,
  /\b(?:server|application|app|service|node) (?:has |is )?(?:started|running)\b|\] started\b(?! (?:GET|POST|PUT|PATCH|DELETE|HEAD)\b)|\bis now available|resuming normal operations|\bstate changed to RUNNING|\S ready\.$/,
);
/** These come up before, and apart from, the app's real work. */
const SIDE_LISTENER = /metric|prometheus|health|pprof|debug|admin|probe|telemetry|profil|jmx|management/i;

const SUCCESS = anyCase(
  /\b(?:succe(?:ss(?:ful(?:ly)?)?|eded)|completed?|finished|ok|healthy|ready|synced|registered|joined)\b(?![=:]\S|": ?(?:0|false)| [{(]$)/,
  /\b(?:(?:re-?)?(?:connected|established)|restored|recovered|resumed|cleared|is (?:back|up|available))\b(?!"?[=:] ?"?(?:0\b|false|no\b))|\w{3}ing \w+ again\b/,
  / - accepting connections$|\bexited 0\.?$|^STATUS: deployed$/,
);
/** A wish, a question or a complaint can hold the same words as a report of success. */
const NOT_YET =
  /\b(?:not|no longer|never|unable|fail(?:ed|ure|ing)?|make sure|ensure|please|check (?:that|if)|waiting|until|whether|another|will be|to be)\b|n't\b|\?$|\b0 (?:succe|complete|ok\b|healthy|ready|synced)/i;
const RETRY =
  /\b(?:retry\w*|retries|attempt(?:ing)?|(?:re)?connecting|reconnect|try(?:ing)? again|next try|back(?:ing)?[ -]?off|sleeping|waiting (?:for|on|until|\d))\b/i;
/** A member of a cluster logs each round of an election that nobody wins as information. */
const ELECTION = /\b(?:starting a new|restarting) election|\bNotification time out: \d/i;
/** A failure that is logged as information is no cause by itself, but no normal work either. */
const TELLS_OF_FAILURE = /\b(?:failed|unable|cannot|could not)\b(?![=:"])/i;
const ADVICE = /\b(?:you (?:can|may|should|need)|did you|please|make sure|for more (?:info|details))\b|\?$/i;
/** client-go traces a call because it was slow, beside the error that it ended in. */
const SLOW_CALL = /\] Trace\[\d+\]: /;
const SHUTDOWN =
  /\b(?<!to )(?:shut(?:ting)? ?down|draining|stopp(?:ing|ed)|exit(?:ing|ed(?! 0\b))|terminat(?:ing|ed(?! with succ))|aborting|closing|destroying|pausing|all workers finished|wait completed|finished server)\b/i;

const SHRUG = anyCase(
  /\b(?:ignor(?:e[ds]?|ing)|skipp(?:ed|ing)|continuing|proceeding|defaulting|harmless|non-?fatal|optional|deprecated)\b(?![=:"]\S)/,
  /\bfall(?:ing|s)? ?back\b|\b(?:using|will use) (?:the |an? )?(?:default|built-?in|process|temporary|in-memory|local)/,
  /\b(?:setting (?:it )?to|defaults to|assuming) (?:the |its |a )?default|^debconf: /,
  /\binstead\.?$|\btemporarily\.?$|will be (?:disabled|created)|\bdisabling\b|[;,.] (?:\w+ ){1,4}disabled\.?$|, not (?:initiali[sz]|enabl|us)ing\b|\bcreating (?:it|one|a new)\b/,
);

/** A request that was served, or a test that passed, may have any word in its name. */
const ROUTINE = anyOf(
  /"(?:GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS) \S{1,2000} HTTP\/[\d.]+" [234]\d\d\b|^\[GIN\] .{20,30}\| [234]\d\d \|/,
  /^(?:GET|HEAD|POST|PUT|PATCH|DELETE) \/\S{0,2000} [23]\d\d\b/,
  /^(?:[✓✔√]|--- PASS:|PASS )|"[A-Z]{1,5} IN \S{1,300} (?:udp|tcp) /,
  // A TCP probe hangs up without a handshake, and a controller that loses a write tries again.
  /TLS handshake error from \S+ (?:EOF|read tcp .{0,80} reset by peer)|the object has been modified; please apply/,
  /TLS handshake error from \S+ tls: (?:client offered only|no cipher suite|unsupported SSLv2)/,
  // nginx logs a request for a page that it does not have as an error.
  /open\(\) "[^"]{1,500}" failed \(2: No such file or directory\), client: /,
);
/** controller-runtime is stopping already, for a reason that it logs on another line. */
const AFTER_THE_END = /error received after stop sequence was engaged/;

export function toneOf(text: string, level: Level | undefined, prefixed: boolean): Tone {
  if (ROUTINE.test(text)) return 'work';
  if (level && level !== 'info') {
    if (AFTER_THE_END.test(text)) return 'shutdown';
    return level === 'warning' && SUCCESS.test(text) && !isDoubtful(text) ? 'success' : 'trouble';
  }
  if ((!level && TROUBLE.test(text)) || failedStatusOf(text)) return 'trouble';
  if (READY.test(text) && !NOT_YET.test(text)) return SIDE_LISTENER.test(text) ? 'work' : 'ready';
  if (SHUTDOWN.test(text) && !saysHowToStop(text) && !/\b(?:enabled|registered)\b/i.test(text))
    return 'shutdown';
  if (SUCCESS.test(text) && !isDoubtful(text)) return isHealthCheck(text) ? 'work' : 'success';
  if (RETRY.test(text) || ELECTION.test(text) || (level && TELLS_OF_FAILURE.test(text))) return 'retry';
  return (level ?? prefixed) && !ADVICE.test(text) && !SLOW_CALL.test(text) ? 'work' : 'plain';
}

/** A command in a shell's trace (`set -x`). Its words are arguments, unless it prints them. */
export function isTracedCommand(text: string): boolean {
  return /^\++ (?!echo |printf |[A-Z][a-z]|[A-Z]+\b(?![_=]))/.test(text);
}

/** A server says how to stop it as it starts. */
export function saysHowToStop(text: string): boolean {
  return /\b(?:ctrl|control)[-+ ]?c\b/i.test(text);
}

export function isCalm(tone: Tone): boolean {
  return tone === 'work' || tone === 'success' || tone === 'ready';
}

export function isRoutineRecord(text: string): boolean {
  return ROUTINE.test(text);
}

function isDoubtful(text: string): boolean {
  return NOT_YET.test(text) || TROUBLE.test(text);
}

export function soundsLikeTrouble(text: string): boolean {
  return TROUBLE.test(text) && !ROUTINE.test(text);
}

/** A command-line tool puts its own name before its error. */
export function isToolsError(text: string): boolean {
  return /^[a-z][\w.-]{0,40}: (?:error|ERROR|fatal|FATAL|cannot|can't|Got error|\(\d{1,2}\)):? \S/.test(text);
}

export function saysRetrying(text: string): boolean {
  return RETRY.test(text);
}

/** The app says that it can do without whatever failed. */
export function saysIgnored(text: string): boolean {
  return SHRUG.test(text);
}

/** A servlet container says that it is up even when the app inside it did not start. */
export function saysAppDidNotDeploy(text: string): boolean {
  return /Context \[\S{0,200}\] startup failed|Failed startup of context/.test(text);
}

const TORN_DOWN =
  /context cancel|interrupted|\b(?:server|listener|pool|channel) (?:is |was |has been )?closed|closed network connection|CancelledError|OperationCanceled/i;

/** What work that is still under way reports when the app stops around it. */
export function saysTornDown(text: string): boolean {
  return TORN_DOWN.test(text);
}

const START_FAILED =
  /\b(?:cannot|can't|could ?n[o']t|unable to|failed to|error(?: while)?) (?:start|initiali[sz]|boot(?:strap)?)(?:e|ing)?\b|\b(?:start-?up|init(?:iali[sz]ation)?|application run) (?:failed|error)/i;

export function saysStartFailed(text: string): boolean {
  return START_FAILED.test(text);
}

const RELAYED = anyCase(
  /\b(?:pod|job|cluster|container|worker)\b.{0,200} (?:failed to start|is in a crash loop)/,
  /\bfailed\b.{0,100}\b(?:(?:see|check) (?:the |its )?logs?|to learn more)\b/,
);

/** It only passes on that something else failed, whose own output has the reason. */
export function relaysAFailure(text: string): boolean {
  return RELAYED.test(text);
}

const FAREWELL = anyCase(
  /^(?:aborting|exiting|giving up|shutting down|exit status \d+|fatal error|terminated)\W{0,3}$|^Kernel pid terminated|^Crash dump is/,
  /\b(?:exited|terminated|failed) with (?:exit )?(?:code|status|value)|failed to (?:start|boot)\W{0,3}$|for more details|complete log of this run/,
);

/** The message says only that the app stops. The reason is on another line. */
export function isFarewell(message: string): boolean {
  return message.length < 200 && FAREWELL.test(message);
}
