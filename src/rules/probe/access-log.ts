import { requestIn, statusOfRequest } from '../../evidence/logs/requests.js';
import type { Fact, Subject } from '../../evidence/model.js';
import { describe } from '../format/commands.js';
import { code, times } from '../format/text.js';
import type { RuleContext, Wording } from '../rule.js';

const FAILED_STATUS = /(?:\bstatus(?:_?code)?"?[=:] ?|HTTP\/[\d.]+" )(5\d\d)\b/i;

/** A request from the kubelet that the app's own access log shows to have failed. */
export const PROBE_IN_ACCESS_LOG = {
  test: (text: string): boolean => text.includes('kube-probe/') && FAILED_STATUS.test(text),
};

/** No later request for that path has passed. */
export function hasNotPassedSince(fact: Fact, { facts }: Subject): boolean {
  const request = requestIn(fact.text);
  return !facts.some(
    ({ order, text, log }) =>
      order > fact.order &&
      log?.id === fact.log?.id &&
      requestIn(text) === request &&
      statusOfRequest(text) === 200,
  );
}

export function explainAccessLog(found: RuleContext): Wording {
  const path = found.pick(/(?:GET |path"?[=:] ?"?)(\/[^\s"]*)/);
  return {
    title: "The app fails the kubelet's probe",
    summary: `Its access log shows the probe${path ? ` of ${code(path)}` : ''} getting ${found.pick(FAILED_STATUS) ?? ''}${times(found.fact)}.`,
    advice:
      'Find out what that handler checks, which is often a dependency. A failed readiness probe takes the pod out of its Service, and a failed liveness probe restarts it.',
    commands: [describe(found)],
    toConfirm: "The pod's events would show which probe this is.",
    without: ['restart'],
  };
}
