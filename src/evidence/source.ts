import type { KubeObject } from '../kube/partial-objects.js';

/** One thing to diagnose: a paste, a file, a container's log, or objects from the API. */
export interface Source {
  name: string;
  text: string;
  /** Its secrets are masked already. */
  isMasked?: boolean;
  /** Objects and events as the API gave them, each with its `kind`. `text` is then not read. */
  objects?: KubeObject[];
  /** Set when the text is known to be one container's log. */
  log?: { namespace: string; pod: string; container: string; previous: boolean };
  /** Set when each line is one difference from the last revision that worked. */
  changesSince?: { revision: string };
}

/** A line of a source. `line` counts from 1. */
export interface Quote {
  source: string;
  line: number;
  text: string;
  /** How often the line recurs, and over what time, such as "12:34:13 to 12:35:50". */
  repeats?: { count: number; span?: string };
}

export const MAX_INPUT_BYTES = 25 * 1024 * 1024;

/** Input that cannot be read. The message is one line, fit to show to the person who gave it. */
export class InputError extends Error {
  /** Each bundle has its own copy of this class, so `instanceof` does not hold from one to another. */
  readonly isInputError = true;
}

export function tooLarge(): InputError {
  return new InputError(
    `The input is over ${MAX_INPUT_BYTES / 1024 / 1024} MB. Send the end of it, such as \`kubectl logs --tail=5000\`.`,
  );
}
