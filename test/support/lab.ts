import { execFile, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { parse } from 'yaml';
import {
  CLUSTER_READ_RULES,
  copySourceRules,
  FIX_RULES,
  READ_RULES,
  secretRules,
} from '../../src/cluster/rights.js';
import { eventually } from './eventually.js';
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
export const applyObjects = (items) =>
  applyManifest(JSON.stringify({ apiVersion: 'v1', kind: 'List', items }));

/** Applies each `{ namespace: scenario }` under that namespace's name, and waits until all show their trouble. */
export const applyScenarios = (scenarios) =>
  lab(['scenario', ...Object.entries(scenarios).map(([namespace, name]) => `${name}=${namespace}`)]);

export const namespaceObject = (name) => ({ apiVersion: 'v1', kind: 'Namespace', metadata: { name } });

/** A pull secret for the lab's private registry. Any other password is refused. */
export const pullSecretObject = (namespace, name, password = 'lab-password') => ({
  apiVersion: 'v1',
  kind: 'Secret',
  metadata: { namespace, name },
  type: 'kubernetes.io/dockerconfigjson',
  stringData: {
    '.dockerconfigjson': JSON.stringify({ auths: { 'private.lab.test': { username: 'lab', password } } }),
  },
});

/**
 * The path of a kubeconfig, with the context `lab`, for a ServiceAccount that has just the rights of
 * src/cluster/rights.ts in these namespaces, which must exist. `clusterReads: false` leaves it only Roles.
 */
export async function leastPrivilegeKubeconfig({
  namespaces,
  fixes = [],
  pullSecrets = [],
  clusterReads = true,
  account = 'podmedic',
}) {
  const [home] = namespaces;
  const grant = (namespace, rules, name = `${account}-${home}`) => {
    const kind = namespace ? 'Role' : 'ClusterRole';
    const header = {
      apiVersion: 'rbac.authorization.k8s.io/v1',
      metadata: { namespace, name, labels: { 'lab.test/for': home } },
    };
    const subjects = [{ kind: 'ServiceAccount', namespace: home, name: account }];
    return [
      { ...header, kind, rules },
      {
        ...header,
        kind: `${kind}Binding`,
        roleRef: { apiGroup: 'rbac.authorization.k8s.io', kind, name },
        subjects,
      },
    ];
  };
  const sources = fixes.includes('pull-secret') ? pullSecrets : [];
  const rules = [...READ_RULES, ...fixes.flatMap((kind) => FIX_RULES[kind]), ...secretRules(sources)];
  await applyObjects([
    { apiVersion: 'v1', kind: 'ServiceAccount', metadata: { namespace: home, name: account } },
    ...namespaces.flatMap((namespace) => grant(namespace, rules)),
    ...copySourceRules(sources).flatMap(({ namespace, rule }, at) =>
      grant(namespace, [rule], `${account}-${home}-${at}`),
    ),
    ...(clusterReads ? grant(undefined, CLUSTER_READ_RULES) : []),
  ]);

  const token = (await kubectl('-n', home, 'create', 'token', account, '--duration=2h')).trim();
  const { cluster } = parse(readFileSync(adminKubeconfig, 'utf8')).clusters[0];
  const path = join(mkdtempSync(join(tmpdir(), 'podmedic-kubeconfig-')), 'config');
  const config = {
    apiVersion: 'v1',
    kind: 'Config',
    'current-context': 'lab',
    clusters: [{ name: 'lab', cluster }],
    users: [{ name: account, user: { token } }],
    contexts: [{ name: 'lab', context: { cluster: 'lab', user: account } }],
  };
  writeFileSync(path, JSON.stringify(config), { mode: 0o600 });
  return path;
}

/** Removes namespaces, with the cluster roles that were made for them, and waits until they are gone. */
export async function deleteNamespaces(namespaces) {
  await kubectl('delete', 'clusterroles,clusterrolebindings', '-l', `lab.test/for in (${namespaces.join()})`);
  await kubectl('delete', 'namespace', '--ignore-not-found', '--wait=false', ...namespaces);
  // Some scenarios hold their pods for hours, by a finalizer or a grace period.
  for (const { metadata, spec } of (await kubectlJson('get', 'pods', '-A')).items) {
    const isHeld = metadata.finalizers?.includes('lab.test/backup');
    if (!namespaces.includes(metadata.namespace) || !(isHeld || spec.terminationGracePeriodSeconds > 30))
      continue;
    const pod = ['-n', metadata.namespace, `pod/${metadata.name}`];
    if (isHeld) await kubectl('patch', ...pod, '-p', '{"metadata":{"finalizers":null}}');
    await kubectl('delete', ...pod, '--grace-period=1', '--wait=false', '--ignore-not-found');
  }
  await eventually(
    async () => !(await kubectl('get', 'namespace', '--ignore-not-found', '-o', 'name', ...namespaces)),
    { seconds: 180, every: 1000 },
  );
}
