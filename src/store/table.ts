import type { z } from 'zod';
import { decode, encode } from './format.js';
import type { Store, Write } from './store.js';

/** A record as it was read. Its `write` goes through only if the record is still the same. */
export interface Row<T> {
  value: T | undefined;
  write(next: T): Write;
}

export interface Table<T> {
  read(id: string): Promise<Row<T>>;
  /** The row of a record that is believed not to exist, without a trip to the store. */
  absent(id: string): Row<T>;
  /** The row as it is once `value` has been written. */
  holding(id: string, value: T): Row<T>;
  /** Retries until no one else came between. `change` gives `undefined` to leave the record alone. */
  update(id: string, change: (current: T | undefined) => T | undefined): Promise<void>;
}

export function table<T extends object>(
  store: Store,
  name: string,
  schema: z.ZodType<T>,
  ttlMs: number,
): Table<T> {
  const row = (id: string, value: T | undefined, expect: string | null): Row<T> => ({
    value,
    write: (next) => ({ key: `${name}:${id}`, value: encode(next), ttlMs, expect }),
  });
  const read = async (id: string): Promise<Row<T>> => {
    const text = await store.read(`${name}:${id}`);
    return text === undefined ? row(id, undefined, null) : row(id, decode(schema, text), text);
  };
  return {
    read,
    absent: (id) => row(id, undefined, null),
    holding: (id, value) => row(id, value, encode(value)),
    async update(id, change) {
      for (;;) {
        const current = await read(id);
        const next = change(current.value);
        if (next === undefined || (await store.commit({ writes: [current.write(next)] }))) return;
      }
    },
  };
}
