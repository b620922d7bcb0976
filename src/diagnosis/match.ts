import { isCommandError } from '../evidence/kubectl/asides.js';
import { opensKubeletMessage } from '../evidence/kubectl/events-table.js';
import { isKubeletLine } from '../evidence/logs/kubelet-line.js';
import { messageOf } from '../evidence/logs/message.js';
import { isRoutineRecord, soundsLikeTrouble } from '../evidence/logs/tone.js';
import type { Container, Fact, LogRecord, Subject } from '../evidence/model.js';
import type { AppError } from '../rules/app/classify.js';
import { componentOf, type Component } from '../rules/component.js';
import { containerOf } from '../rules/container-state.js';
import { RULES } from '../rules/catalogue.js';
import type { Depth, Matcher, Rule } from '../rules/rule.js';
import { shortlister } from '../rules/signatures/clues.js';
import type { Signature, Strength } from '../rules/signatures/signature.js';
import { isShruggedOff, matchAppErrors } from './logs/app-errors.js';
import { roleFinder, type Role, type RoleOf } from './logs/role.js';

/** One fact that one rule claims. */
export interface Match {
  rule: Rule;
  fact: Fact;
  component: Component;
  depth: Depth;
  container?: Container;
  signature?: Signature;
  /** For a line of an app's log: what it did to its stream, and what kind of error it is. */
  role?: Role;
  error?: AppError;
}

export function strengthOf({ signature, rule }: Match): Strength {
  // An app's rule that is reached with no signature knows only that the line is an error.
  return signature?.strength ?? (rule.match.length === 0 ? 'fallback' : 'exact');
}

/** Rules claim single lines. The records of an app's log that they leave are then classified whole. */
export function matchFacts(subject: Subject, facts: Fact[], teamRules: Rule[]): Match[] {
  const roleOf = roleFinder(subject);
  const records = [...new Set(facts.flatMap(({ log }) => log ?? []))];
  const ignored = new Set(records.filter((log, index) => isShruggedOff(log, records[index + 1])));
  const teamsFor = claimantsIn(teamRules);
  const claimable = teamRules.length > 0 ? facts : facts.filter((fact) => !isRoutineStep(fact));
  const claims = claimable.flatMap((fact) => {
    const component = componentOf(fact);
    const { log, text } = fact;
    // A probe's error is the kubelet's call to the app, and never one that the app made.
    if (log && (component === 'kubectl' || (component === 'probe' && opensKubeletMessage(text))))
      ignored.add(log);
    const own =
      teamRules.length > 0 && firstClaim(teamsFor(component, text), [text], fact, component, subject);
    if (own) return own;
    const isApps = log !== undefined && component === 'app';
    if (log && (isRoutineRecord(text) || (isApps && ignored.has(log)))) return [];
    // A program's message is the same with a time or a level in front of it.
    const texts =
      isApps && log.tone === 'trouble' && log.calmLinesAfter === 0 ? [text, messageOf(text)] : [text];
    const claim = firstClaim(builtInFor(component, texts.join('\n')), texts, fact, component, subject);
    return claim && log && (isApps || onlySoundsLikeKubernetes(claim))
      ? weighed(claim, log, roleOf)
      : (claim ?? []);
  });

  const claimed = new Map(claims.map((claim) => [claim.fact.log, claim]));
  const isExplained = (log: LogRecord): boolean => {
    const claim = claimed.get(log);
    return claim !== undefined && (claim.depth === 'cause' || claim.component !== 'app');
  };
  const open = records.filter((log) => !ignored.has(log) && !isExplained(log));
  const errors = matchAppErrors(subject, open, roleOf);
  // Where the kubelet's log reports on a pod, its other errors are the node's own and not that pod's.
  const nodeLogs = new Set(
    claims.filter(({ fact }) => fact.log && isKubeletLine(fact)).map(({ fact }) => fact.log?.id),
  );
  const addsToClaim = ({ error, rule, fact }: Match): boolean => {
    if (fact.level !== 'fatal' && nodeLogs.has(fact.log?.id)) return false;
    const claim = claimed.get(fact.log);
    if (!claim) return true;
    // In Helm's or kubectl's own error, a common phrase is about a manifest and not about an app.
    if (isCommandError(fact.text) && error?.signature.strength !== 'exact') return false;
    return (
      error !== undefined &&
      (claim.depth !== 'effect' || claim.fact !== fact || rule.supersedes?.includes(claim.rule.id) === true)
    );
  };
  return [...claims, ...errors.filter(addsToClaim)];
}

/** An agent warns of networks and mounts in the kubelet's words, and carries on. */
function onlySoundsLikeKubernetes({ fact, signature }: Match): boolean {
  return signature?.strength !== 'exact' && fact.level === 'warning' && !isKubeletLine(fact);
}

const ROUTINE_EVENT = /^(?:Scheduled|Pulled|Created|Started)$/;
const ROUTINE_STATE =
  /^pod is Running$|^condition (?:PodScheduled|PodReadyToStartContainers|Initialized|ContainersReady|Ready) is True/;

/** Half of what a description says is that a step went well, and no table has a row for that. */
function isRoutineStep({ kind, level, reason = '', text }: Fact): boolean {
  return kind === 'event'
    ? level === 'info' && ROUTINE_EVENT.test(reason)
    : kind === 'state' && ROUTINE_STATE.test(text);
}

interface Claimant {
  rule: Rule;
  matcher: Matcher;
}

const builtInFor = claimantsIn(RULES);

/** The matchers of these rules that may claim a component's line. */
function claimantsIn(rules: Rule[]): (component: Component, text: string) => Claimant[] {
  const lists = new Map<Component, (text: string) => Claimant[]>();
  const listFor = (component: Component): ((text: string) => Claimant[]) =>
    shortlister(
      rules.flatMap((rule) =>
        rule.match.filter(({ from = component }) => from === component).map((matcher) => ({ rule, matcher })),
      ),
      ({ matcher }) => matcher.text.clues?.(),
    );
  return (component, text) => {
    const list = lists.get(component) ?? listFor(component);
    lists.set(component, list);
    return list(text);
  };
}

function firstClaim(
  claimants: Claimant[],
  texts: string[],
  fact: Fact,
  component: Component,
  subject: Subject,
): Match | undefined {
  for (const { rule, matcher } of claimants) {
    const { text, when, signature, depth = 'cause' } = matcher;
    for (const one of texts)
      if (text.test(one) && (when?.(fact, subject) ?? true))
        return { rule, fact, component, depth, signature, container: containerOf(fact, subject) };
  }
  return undefined;
}

/** A line in an app's own words counts by its level, and by what the app did next. */
function weighed(claim: Match, log: LogRecord, roleOf: RoleOf): Match[] {
  const { fact, depth } = claim;
  // What is pasted after a command's own error is not that command going on.
  if (depth === 'symptom' || (log.tool && claim.rule.stage === 'admit' && /^error\b/i.test(fact.text)))
    return [claim];
  if (fact.level === 'info' && log.tone === 'work' && !soundsLikeTrouble(fact.text)) return [];
  const role = roleOf(fact, log);
  const isWeak = role === 'fading' || fact.level === 'info' || fact.level === 'warning';
  return [{ ...claim, role, depth: isWeak ? 'hint' : depth }];
}
