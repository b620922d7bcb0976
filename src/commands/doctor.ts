import { broken, fine, renderCheckups, type Checkup } from '../cli/checkup.js';
import { useColor } from '../cli/color.js';
import type { Config } from '../config/config-schema.js';
import { loadConfig } from '../config/config.js';
import { loadEnvironment } from '../config/environment.js';
import { readStoreSettings, settingProblems, withoutBlanks } from '../config/settings.js';
import { proxyVariables } from '../network/proxy.js';
import { parseRuleFiles } from '../rules/custom/custom-rules.js';
import { checkClusters } from './doctor/clusters.js';
import { checkSlack } from './doctor/slack.js';
import { checkStore } from './doctor/store.js';
import { readRuleFiles } from './rule-files.js';

/** Runs every check that it can, whatever the earlier ones found. Gives 1 if any failed. */
export async function doctor(): Promise<number> {
  const env = withoutBlanks(await loadEnvironment());
  const all: Checkup[] = [];
  async function section(heading: string, check: () => Promise<Checkup[]> | Checkup[]): Promise<void> {
    let checkups: Checkup[];
    try {
      checkups = await check();
    } catch (error) {
      checkups = [broken((error as Error).message)];
    }
    all.push(...checkups);
    if (checkups.length > 0)
      process.stdout.write(renderCheckups(heading, checkups, useColor(process.stdout, env)));
  }

  const problems = settingProblems(env);
  const isSound = (name: string): boolean => !problems.some((problem) => problem.startsWith(name));
  let config: Config = loadConfig(undefined);

  await section('Settings', () =>
    problems.length > 0 ? problems.map(broken) : [fine('All that is needed is set.')],
  );
  await section('Config', async () => {
    if (!env.PODMEDIC_CONFIG)
      return [fine('PODMEDIC_CONFIG is not set: pastes only, and no cluster is contacted.')];
    config = loadConfig(env.PODMEDIC_CONFIG);
    const rules = parseRuleFiles(await readRuleFiles(config.rules));
    return [fine(`${env.PODMEDIC_CONFIG} is valid. Rules of your own: ${rules.length}.`)];
  });
  await section('Slack', () => (isSound('SLACK_API_URL') ? checkSlack(env, isSound, config) : []));
  await section('Store', () => (isSound('REDIS_URL') ? checkStore(readStoreSettings(env)) : []));
  await section('Clusters', () =>
    checkClusters(config, { kubeconfig: env.KUBECONFIG, proxies: proxyVariables(env) }),
  );

  const failed = all.filter((checkup) => checkup.level === 'fail').length;
  process.stdout.write(failed === 0 ? '\nReady to run.\n' : `\n${failed} to fix.\n`);
  return failed === 0 ? 0 : 1;
}
