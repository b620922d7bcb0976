import { isErrorLevel, type Fact } from '../model.js';
import { anyCase, anyOf } from '../patterns.js';

/** What an access log says of the requests that the app itself serves. */

const FAILED = anyOf(
  /\b[Ss]tatus(?:_?[Cc]ode)?"?[=:] ?"?(5\d\d)\b|HTTP\/[\d.]+" (5\d\d)\b|^\[GIN\] .{20,30}\| (5\d\d) \|/,
  /\b(?:GET|POST|PUT|PATCH|DELETE) +\/\S{0,300} (5\d\d)\b(?! ?m?s\b)|\bCompleted (5\d\d) [A-Z]/,
);
const HEALTH_CHECK = anyCase(
  /kube-probe\/|HealthChecker|GoogleHC\/|\bPrometheus\/\d|grpc\.health\.v1|\bheartbeat\b/,
  /(?:\b(?:GET|HEAD) +"?|(?:path|ur[il])"?[=:] ?"?)(?:\/[\w-]{1,30}){0,3}\/[_-]?(?:health\w*|ready\w*|readiness|live(?:z|ness)?|ping|up|metrics)\b/,
);

/** The 5xx status with which a request was answered. */
export function failedStatusOf(text: string): string | undefined {
  return FAILED.exec(text)?.find((group, index) => index > 0 && group);
}

const ANSWERED = anyOf(
  /HTTP\/[\d.]+" (\d{3})\b|^\[GIN\] .{20,30}\| (\d{3}) \||\b[Ss]tatus(?:_?[Cc]ode)?"?[=:] ?"?(\d{3})\b/,
  /\b(?:GET|POST|PUT|PATCH|DELETE) +\/\S{0,300} ([2-5]\d\d)\b(?! ?m?s\b)|\] ([2-5]\d\d) (?:GET|POST|PUT|PATCH|DELETE) \//,
);

/** The status on a line of an access log. */
export function statusOfRequest(text: string): number | undefined {
  const status = requestIn(text) && ANSWERED.exec(text)?.slice(1).find(Boolean);
  return status ? Number(status) : undefined;
}

/** A line of an access log that shows a 5xx. An error that quotes a status is about a call that the app made. */
export function isFailedRequest(fact: Pick<Fact, 'level' | 'text'>): boolean {
  const isOwnCall = isErrorLevel(fact) || /\b(?:failed|retry|returned|responded)/i.test(fact.text);
  return !isOwnCall && failedStatusOf(fact.text) !== undefined && requestIn(fact.text) !== undefined;
}

/** Probes, scrapes and heartbeats go on whether or not the app does its work. */
export function isHealthCheck(text: string): boolean {
  return HEALTH_CHECK.test(text);
}

/** Such as `POST /orders`, without its query. */
export function requestIn(text: string): string | undefined {
  const method = /\b(?:GET|HEAD|POST|PUT|PATCH|DELETE)\b/.exec(text)?.[0];
  const path = /(?:\b[A-Z]{3,6} +"?|(?:path|ur[il])"?[=:] ?"?)(\/[^\s"?]{0,200})/.exec(text)?.[1];
  return path && [method, path].filter(Boolean).join(' ');
}
