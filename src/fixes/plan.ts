import { z } from 'zod';
import { FIX_KINDS } from '../rules/vocabulary.js';

/** What was previewed is what is applied: a plan is stored, and never holds a Secret's data. */
export const planSchema = z.object({
  kind: z.enum(FIX_KINDS),
  isUndo: z.boolean(),
  /** The pod's top owner. One fix at a time runs for it. */
  workload: z.object({
    cluster: z.string(),
    namespace: z.string(),
    kind: z.string(),
    name: z.string(),
    uid: z.string(),
  }),
  /** One sentence of prose: what will be done. */
  summary: z.string(),
  /** The exact change, for the preview and the audit log. `null` means absent. */
  changes: z.array(
    z.object({
      object: z.string(),
      field: z.string(),
      before: z.string().nullable(),
      after: z.string().nullable(),
    }),
  ),
  podsReplaced: z.number(),
  undoable: z.boolean(),
  /** Prose, such as whether Helm or Argo CD will take the patch back. */
  warnings: z.array(z.string()),
  /** The YAML to put in Git, when a tool manages the workload. */
  gitChange: z.string().optional(),
});
export type Plan = z.infer<typeof planSchema>;

/** A fix that must not or cannot go ahead. The message is prose for the person who asked. */
export class Refusal extends Error {}
