import { scratchFile } from './scratch.js';

/** The path of a kubeconfig whose one context is `lab`. */
export function writeKubeconfig(cluster, user = {}, context = {}) {
  const config = {
    apiVersion: 'v1',
    kind: 'Config',
    'current-context': 'lab',
    clusters: [{ name: 'lab', cluster }],
    users: [{ name: 'lab', user }],
    contexts: [{ name: 'lab', context: { cluster: 'lab', user: 'lab', ...context } }],
  };
  return scratchFile('kubeconfig', JSON.stringify(config));
}
