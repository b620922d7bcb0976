import type { Fact, Subject } from '../evidence/model.js';
import { MANY_RESTARTS } from '../rules/container-state.js';
import { endsAtWork } from './logs/last-record.js';

const SIGN_OF_LIFE = /^(?:Started|Completed|SawCompletedJob):|^running$|^claim is Bound/;
const DONE = /^(?:Created[A-Z]|Succe(?!ssful(?:Create|Attach))|Synced|Updated|Reconciled|Ensured)/;

/** With no word on readiness, health needs a sign of life, and nothing against it. */
export function looksAlive(subject: Subject): boolean {
  const { facts, status = '' } = subject;
  return (
    !/Pending|Failed/.test(status) &&
    !hasRestarted(subject) &&
    !endsInAWarning(facts) &&
    (endsAtWork(facts.filter(({ kind }) => kind === 'log')) ||
      facts.some(({ kind, text }) => kind !== 'log' && SIGN_OF_LIFE.test(text)) ||
      isControllerAtWork(facts))
  );
}

/** A container has a previous log, or a second start, only because it stopped. */
export function hasRestarted({ facts, containers }: Subject): boolean {
  return (
    facts.some(({ log, reason, count }) => log?.previous === true || (reason === 'Started' && count > 1)) ||
    containers.some(({ restarts = 0, lastState }) => restarts >= MANY_RESTARTS || lastState)
  );
}

/** A probe's misses are judged by their age, elsewhere. */
function endsInAWarning(facts: Fact[]): boolean {
  const event = facts.findLast(({ kind }) => kind === 'event');
  return event?.level === 'warning' && event.reason !== 'Unhealthy';
}

/** An operator has reasons of its own, but the same words for work that went well. */
function isControllerAtWork(facts: Fact[]): boolean {
  const events = facts.filter(({ kind }) => kind === 'event');
  return events.length > 0 && events.every(({ level, reason = '' }) => level === 'info' && DONE.test(reason));
}
