#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import Module from 'node:module';
import { Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import { loadEnvironment } from './config/environment.js';

// Each command is imported only when it runs, so `explain` never pays for Bolt, BullMQ or Kubernetes.

const { version } = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8')) as {
  version: string;
};

const program = new Command('podmedic')
  .description('Names the root cause of a failing Kubernetes pod, in Slack or in a terminal.')
  .version(version)
  .showSuggestionAfterError(false)
  .addHelpText('after', '\nExample:\n  kubectl describe pod web-0 | podmedic explain')
  .exitOverride();

function command(usage: string, description: string, example: string): Command {
  return program.command(usage).description(description).addHelpText('after', `\nExample:\n  ${example}`);
}

function numberUpTo(max: number): (text: string) => number {
  return (text) => {
    if (!/^\d+(\.\d+)?$/.test(text) || Number(text) > max) {
      throw new InvalidArgumentError(`Give a number from 0 to ${max}.`);
    }
    return Number(text);
  };
}

const jsonOption = (): Option => new Option('--json', 'print one JSON object a line');
const rulesOption = (): Option =>
  new Option('--rules <path>', 'a file or folder of your own rules; may be repeated').argParser(
    (path, earlier: string[] | undefined) => [...(earlier ?? []), path],
  );

/** Adds the rules that the config names, so that a terminal gives the same answer as the bot. */
async function withTeamRules<Options extends { rules?: string[] }>(options: Options): Promise<Options> {
  const path = (await loadEnvironment()).PODMEDIC_CONFIG;
  if (!path) return options;
  const { loadConfig } = await import('./config/config.js');
  return { ...options, rules: [...loadConfig(path).rules, ...(options.rules ?? [])] };
}

command(
  'explain [file...]',
  'diagnose files, or standard input',
  'kubectl describe pod web-0 | podmedic explain',
)
  .addOption(jsonOption())
  .addOption(rulesOption())
  .option('--why', 'also show which signature matched which line, and why it won')
  .action(async (files: string[], options: { json?: boolean; why?: boolean; rules?: string[] }) => {
    // Compiling is a third of a run. From version 22, Node keeps the result in the folder for temporary files.
    (Module as { enableCompileCache?: () => void }).enableCompileCache?.();
    const { explain } = await import('./commands/explain.js');
    process.exitCode = await explain(files, await withTeamRules(options));
  });

command(
  'inspect <ref...>',
  'diagnose a live pod, workload or namespace',
  'podmedic inspect deploy/checkout -n shop',
)
  .option('-n, --namespace <name>', "the namespace (default: the context's)")
  .option('--context <name>', 'the kubeconfig context (default: the current one)')
  .option('--read-configmaps', 'also find pods that started before their ConfigMap changed')
  .addOption(jsonOption())
  .addOption(rulesOption())
  .action(async (words: string[], options: { namespace?: string; context?: string; rules?: string[] }) => {
    const { inspect } = await import('./commands/inspect.js');
    process.exitCode = await inspect(words, await withTeamRules(options));
  });

command('serve', 'run the bot', 'SLACK_BOT_TOKEN=xoxb-... SLACK_APP_TOKEN=xapp-... podmedic serve')
  .addOption(
    new Option('--role <role>', 'which half to run').choices(['all', 'gateway', 'worker']).default('all'),
  )
  .action(async (options: { role: 'all' | 'gateway' | 'worker' }) => {
    const { serve } = await import('./commands/serve.js');
    await serve(options.role);
  });

command('demo', 'run the bot behind a local chat page, with no Slack', 'podmedic demo --context kind-kind')
  .option('--port <number>', 'the port on 127.0.0.1', numberUpTo(65535))
  .option('--context <name>', 'connect to this kubeconfig context; the buttons then really work')
  .action(async (options: { port?: number; context?: string }) => {
    const { demo } = await import('./commands/demo.js');
    process.exitCode = await demo(options);
  });

command(
  'doctor',
  'check the set-up, and say how to fix it',
  'PODMEDIC_CONFIG=podmedic.yaml podmedic doctor',
).action(async () => {
  const { doctor } = await import('./commands/doctor.js');
  process.exitCode = await doctor();
});

command('eval <dir>', 'score a folder of labelled pastes', 'podmedic eval ./cases --rules ./rules')
  .option('--min <percent>', 'fail when fewer than this share are right', numberUpTo(100))
  .addOption(jsonOption())
  .addOption(rulesOption())
  .action(async (dir: string, options: { json?: boolean; rules?: string[]; min?: number }) => {
    const { evaluate } = await import('./commands/eval.js');
    process.exitCode = await evaluate(dir, await withTeamRules(options));
  });

command('audit', 'print the audit log, oldest first', 'podmedic audit --json | jq .outcome')
  .addOption(jsonOption())
  .action(async (options: { json?: boolean }) => {
    const { audit } = await import('./commands/audit.js');
    await audit(options);
  });

command(
  'export-cases <dir>',
  'write the kept corrections and unsolved pastes as labelled pastes',
  'podmedic export-cases ./cases && podmedic eval ./cases',
).action(async (dir: string) => {
  const { exportCases } = await import('./commands/export-cases.js');
  await exportCases(dir);
});

// `podmedic audit | head` closes the pipe early, which is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : 1));

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else {
    const message = error instanceof Error ? error.message : String(error);
    const status = error instanceof Error && 'isInputError' in error ? 2 : 1;
    // A failed start may leave connections open, so do not wait for the event loop to empty.
    process.stderr.write(`podmedic: ${message}\n`, () => process.exit(status));
  }
}
