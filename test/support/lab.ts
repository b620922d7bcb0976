import { execFile, spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { describeWith } from './needs.js';

const LAB = fileURLToPath(new URL('../lab/lab', import.meta.url));
const status = spawnSync(LAB, ['status'], { encoding: 'utf8' });

export const describeLab = describeWith('the lab (test/lab/lab up)', status.status === 0);
export const adminKubeconfig = /^kubeconfig: (.+)$/m.exec(status.stdout ?? '')?.[1];

export async function lab(args, input = '') {
  const running = promisify(execFile)(LAB, args, { maxBuffer: 64 * 1024 * 1024 });
  running.child.stdin.on('error', () => {}).end(input);
  return (await running).stdout;
}

export const kubectl = (...args) => lab(['kubectl', ...args]);
export const kubectlJson = async (...args) => JSON.parse(await kubectl(...args, '-o', 'json'));
export const applyManifest = (manifest) => lab(['kubectl', 'apply', '-f', '-'], manifest);
