import type { z } from 'zod';

/** Every stored job, record and log entry carries this. Raise it only together with a migration in `decode`. */
const FORMAT_VERSION = 1;

export function encode(value: object): string {
  return JSON.stringify({ v: FORMAT_VERSION, ...value });
}

export function decode<T>(schema: z.ZodType<T>, text: string): T {
  const stored = JSON.parse(text) as { v?: unknown };
  if (stored.v !== FORMAT_VERSION) {
    throw new Error(
      `Stored data has format ${String(stored.v)}; this podmedic reads ${FORMAT_VERSION}. Upgrade it.`,
    );
  }
  return schema.parse(stored);
}
