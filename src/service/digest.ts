import { createHash } from 'node:crypto';

/** A short id for some values, which may hold anything that a user wrote. */
export function digest(...values: unknown[]): string {
  return createHash('sha256').update(JSON.stringify(values)).digest('hex').slice(0, 24);
}
