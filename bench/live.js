import { execFileSync, spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  BOT,
  causeOf,
  expectCause,
  inRepository,
  MAIN,
  median,
  scratch,
  startRig,
  timeProgram,
  until,
} from './rig.js';

const LAB = inRepository('test/lab/lab');
const NAMESPACE = `bench-${process.pid}`;
const ROUNDS = 21;
const CAUSE = 'image.auth';

async function measure(kubectl, kubeconfig) {
  const kube = (...args) => timeProgram(kubectl, ['--kubeconfig', kubeconfig, '-n', NAMESPACE, ...args]);
  kube('create', 'deployment', 'catalog', '--image=private.lab.test/shop/app:never-pulled');
  await until('the pull to fail', () => kube('get', 'pods').output.includes('ImagePullBackOff'));
  const pod = kube('get', 'pods', '-o', 'jsonpath={.items[0].metadata.name}').output;

  const config = join(scratch, 'config.yaml');
  const clusters = [{ name: 'lab', context: kube('config', 'current-context').output.trim() }];
  writeFileSync(
    config,
    JSON.stringify({ clusters, access: [{ cluster: 'lab', namespaces: [NAMESPACE], channels: '*' }] }),
  );
  const rig = await startRig(BOT, { PODMEDIC_CONFIG: config, KUBECONFIG: kubeconfig });
  const inspect = [MAIN, 'inspect', '--json', `${NAMESPACE}/${pod}`];

  const times = { describe: [], mention: [], inspect: [] };
  for (let round = 0; round < ROUNDS; round++) {
    times.describe.push(kube('describe', 'pod', pod).ms);
    const { ms, reply } = await rig.timeReply(`${NAMESPACE}/${pod}`);
    expectCause(causeOf(reply), CAUSE);
    times.mention.push(ms);
    await sleep(50);
    const inTerminal = timeProgram(process.execPath, inspect, { ...process.env, KUBECONFIG: kubeconfig });
    expectCause(JSON.parse(inTerminal.output).cause, CAUSE);
    times.inspect.push(inTerminal.ms);
  }
  await rig.stop();

  const row = (measure, all) => ({ measure, unit: 'ms', bot: median(all), floor: median(times.describe) });
  return [
    { ...row('A live answer, against `kubectl describe pod`', times.mention), times: 3 },
    row('`podmedic inspect`, against the same', times.inspect),
  ];
}

export async function live() {
  const kubeconfig = /^kubeconfig: (.+)$/m.exec(spawnSync(LAB, ['status'], { encoding: 'utf8' }).stdout)?.[1];
  if (!kubeconfig) {
    console.error('Skipped the live answer: it needs the lab (test/lab/lab up).');
    return [];
  }
  // The program itself, as the lab's wrapper would make the floor slower.
  const kubectl = execFileSync(LAB, ['exec', 'which', 'kubectl'], { encoding: 'utf8' }).trim();
  execFileSync(LAB, ['kubectl', 'create', 'namespace', NAMESPACE]);
  try {
    return await measure(kubectl, kubeconfig);
  } finally {
    execFileSync(LAB, ['kubectl', 'delete', 'namespace', NAMESPACE, '--wait=false']);
  }
}
