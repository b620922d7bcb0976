import { RE2JS } from 're2js';
import { isNode, LineCounter, parseDocument } from 'yaml';
import { z } from 'zod';
import { InputError } from '../evidence/source.js';
import { DEPTHS, type Case, type Pattern, type Rule } from './rule.js';
import { FIX_KINDS } from './vocabulary.js';
import { code, shellWord } from './wording.js';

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
const fileSchema = z.strictObject({ rules: z.array(ruleSchema) });
type Written = z.infer<typeof ruleSchema>;

export function parseRuleFile(fileName: string, text: string): TeamRule[] {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false });
  const refuse = (offset: number, message: string): InputError =>
    new InputError(
      `${fileName}:${Math.max(1, lineCounter.linePos(offset).line)}: ${message.replace(/\s+/g, ' ')}`,
    );
  const refuseAt = (path: PropertyKey[], message: string): InputError => {
    const nearest = path
      .map((_key, cut) => document.getIn(path.slice(0, path.length - cut), true))
      .find(isNode);
    return refuse(nearest?.range?.[0] ?? 0, `${path.map(String).join('.') || 'the file'}: ${message}`);
  };

  const [syntaxError] = document.errors;
  if (syntaxError) throw refuse(syntaxError.pos[0], syntaxError.message);
  let data: unknown;
  try {
    data = document.toJS();
  } catch (error) {
    throw refuse(0, (error as Error).message);
  }
  const parsed = fileSchema.safeParse(data);
  if (!parsed.success) {
    // A misspelt key also makes a required one go missing. The misspelling is the news.
    const issue =
      parsed.error.issues.find(({ code }) => code === 'unrecognized_keys') ?? parsed.error.issues[0];
    throw refuseAt(
      [...(issue?.path ?? []), ...(issue?.code === 'unrecognized_keys' ? issue.keys.slice(0, 1) : [])],
      issue?.message ?? 'not valid',
    );
  }
  return parsed.data.rules.map((rule, index) => {
    const known = [...BUILT_IN, ...rule.match.flatMap(({ text }) => Object.keys(text.namedGroups()))];
    for (const field of ['explain', 'advice', 'commands'] as const) {
      const stray = [...String(rule[field]).matchAll(PLACEHOLDER)].find(
        ([, name = '']) => !known.includes(name),
      );
      if (stray) throw refuseAt(['rules', index, field], `${stray[0]} is not one of ${known.join(', ')}`);
    }
    return compile(rule);
  });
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
    leads: fixes.includes('rollback') ? ['revisions'] : [],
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

function valuesFor(rule: Written, { fact, subject, container }: Case): Map<string, string | undefined> {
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
