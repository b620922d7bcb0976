import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { parseAllDocuments } from 'yaml';

const FOLDER = fileURLToPath(new URL('../lab/scenarios/', import.meta.url));

/** Every lab scenario, with the verdict that its file's name promises, under a namespace `live-NN`. */
export const scenarios = readdirSync(FOLDER, { recursive: true })
  .filter((file) => file.endsWith('.yaml'))
  .map(readScenario);

export const named = (name) => scenarios.find((scenario) => scenario.name === name);

function readScenario(file) {
  const name = file.replace(/\.yaml$/, '');
  const manifest = readFileSync(FOLDER + file, 'utf8').replaceAll(/shop-(?=\d)/g, 'live-');
  const objects = parseAllDocuments(manifest).map((document) => document.toJS());
  const subject = objects.findLast(({ kind }) => /^(Pod|Deployment|StatefulSet|DaemonSet|Job)$/.test(kind));
  const cause = name.replace(/^.*\/|--.*$/g, '');
  const status = cause === 'none' ? 'healthy' : name.endsWith('--recovered') ? 'recovered' : 'failing';
  return {
    name,
    namespace: subject.metadata.namespace,
    reference: referenceTo(subject),
    verdict: { cause, status },
    clusterScoped: objects
      .filter(({ kind, metadata }) => kind !== 'Namespace' && !metadata.namespace)
      .map(referenceTo),
  };
}

function referenceTo({ kind, metadata }) {
  return `${kind.toLowerCase()}/${metadata.name}`;
}
