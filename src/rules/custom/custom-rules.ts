import { RE2JS } from 're2js';
import * as z from 'zod';
import { DEPTHS, type RuleContext, type Pattern, type Rule } from '../rule.js';
import { FIX_KINDS } from '../constants.js';
import { code } from '../format/text.js';
import { shellWord } from '../format/commands.js';
import { parseYamlFile } from './yaml-file.js';

/** A team's rule compiles to the same shape as ours, and is tried before them. */
export type TeamRule = Rule;

const PLACEHOLDER = /(?<![$%{])\{([A-Za-z_]\w*)\}/g;
const BUILT_IN = ['namespace', 'pod', 'container', 'node'];

/** RE2 runs in linear time whatever the pattern, which JavaScript's own engine does not. */
const pattern = z
  .string()
  .min(1)
  .max(1000)
  .transform((source, context) => {
    try {
      const compiled = RE2JS.compile(source, RE2JS.CASE_INSENSITIVE);
      if (!compiled.matcher('').find()) return compiled;
      context.addIssue({ code: 'custom', message: 'the pattern matches every line' });
    } catch (error) {
      context.addIssue({ code: 'custom', message: `not an RE2 pattern (${(error as Error).message})` });
    }
    return z.NEVER;
  });

const ruleSchema = z.strictObject({
  id: z
    .string()
    .regex(/^[a-z][a-z\d-]*(?:\.[a-z\d-]+)+$/, 'write it like team.licence-expired')
    .max(80),
  title: z.string().min(1).max(150),
  match: z
    .array(
      z.strictObject({
        in: z
          .array(z.enum(['log', 'event', 'state']))
          .min(1)
          .optional(),
        text: pattern,
      }),
    )
    .min(1),
  depth: z.enum(DEPTHS).optional(),
  clearedBy: pattern.optional(),
  explain: z.string().min(1).max(1000),
  advice: z.string().min(1).max(1000),
  commands: z.array(z.string().min(1).max(500)).max(5).default([]),
  runbook: z.url({ protocol: /^https?$/ }).optional(),
  fixes: z.array(z.enum(FIX_KINDS)).default([]),
});
type Written = z.infer<typeof ruleSchema>;

const fileSchema = z.strictObject({ rules: z.array(ruleSchema.transform(withKnownPlaceholders)) });

export function parseRuleFile(fileName: string, text: string): TeamRule[] {
  return parseYamlFile(fileName, text, fileSchema).rules.map(compile);
}

function withKnownPlaceholders(rule: Written, context: z.RefinementCtx): Written {
  const known = [...BUILT_IN, ...rule.match.flatMap(({ text }) => Object.keys(text.namedGroups()))];
  for (const field of ['explain', 'advice', 'commands'] as const) {
    for (const [placeholder, name = ''] of String(rule[field]).matchAll(PLACEHOLDER)) {
      const message = `${placeholder} is not one of ${known.join(', ')}`;
      if (!known.includes(name)) context.addIssue({ code: 'custom', path: [field], message });
    }
  }
  return rule;
}

function compile(rule: Written): TeamRule {
  const { id, title, depth, runbook, fixes } = rule;
  return {
    ...{ id, title, runbook, fixes },
    stage: 'run',
    match: rule.match.map((matcher) => ({
      text: testerOf(matcher.text),
      depth,
      when: ({ kind }) => matcher.in?.some((place) => kind.endsWith(place)) ?? true,
    })),
    clearedBy: rule.clearedBy && testerOf(rule.clearedBy),
    fetch: fixes.includes('rollback') ? ['revisions'] : [],
    explain(found) {
      const values = valuesFor(rule, found);
      const fill = (template: string, show: (value: string) => string): string =>
        template.replace(PLACEHOLDER, (_whole, name: string) => show(values.get(name) ?? name.toUpperCase()));
      return {
        summary: fill(rule.explain, code),
        advice: fill(rule.advice, code),
        commands: rule.commands.map((command) => fill(command, shellWord)),
      };
    },
  };
}

function testerOf(compiled: RE2JS): Pattern {
  return { test: (text) => compiled.test(text) };
}

function valuesFor(
  rule: Written,
  { fact, subject, container }: RuleContext,
): Map<string, string | undefined> {
  const values = new Map(
    Object.entries({
      namespace: subject.namespace,
      pod: subject.name,
      container: fact.container ?? container?.name,
      node: subject.node,
    }),
  );
  for (const { text } of rule.match) {
    const matcher = text.matcher(fact.text);
    if (!matcher.find()) continue;
    for (const name of Object.keys(text.namedGroups())) values.set(name, matcher.group(name) ?? undefined);
  }
  return values;
}

export interface RuleFile {
  name: string;
  text: string;
}

export function parseRuleFiles(files: RuleFile[]): TeamRule[] {
  return files.flatMap(({ name, text }) => parseRuleFile(name, text));
}
