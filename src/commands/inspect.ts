import { useColor } from '../cli/color.js';
import { findingsJson, renderFindings } from '../cli/findings.js';
import { ClusterError, type Cluster, type Match, type Scope } from '../cluster/cluster.js';
import { connectCluster } from '../cluster/connect.js';
import { loginFromKubeconfig } from '../cluster/kubeconfig.js';
import { diagnose } from '../diagnosis/diagnose.js';
import { InputError } from '../evidence/source.js';
import { isNamespaceName, isObjectName } from '../reference/names.js';
import { parseRequest } from '../reference/parse.js';
import type { Reference, Target } from '../reference/reference.js';
import { loadTeamRules } from './rule-files.js';

const EVERYWHERE: Scope = { patterns: ['*'], includes: () => true };
const MAX_CANDIDATES = 8;

interface Options {
  namespace?: string;
  context?: string;
  json?: boolean;
  rules?: string[];
}

export async function inspect(words: string[], options: Options): Promise<number> {
  const asked = words.join(' ');
  if (options.namespace !== undefined && !isNamespaceName(options.namespace)) {
    throw new InputError(`"${options.namespace}" is not the name of a namespace.`);
  }
  // On a command line, a lone word is a name even if it is also plain English.
  const references = isObjectName(asked)
    ? [{ name: asked, guessed: false }]
    : parseRequest(asked, []).references;
  if (!references.length) {
    throw new InputError(
      `"${asked}" names nothing to inspect. Try NAME, KIND/NAME, NAMESPACE/NAME or ns/NAMESPACE.`,
    );
  }

  const kubeconfig = process.env.KUBECONFIG;
  const { context, namespace: home } = loginFromKubeconfig(
    kubeconfig,
    options.context ?? references[0]?.cluster,
  );
  const rules = await loadTeamRules(options.rules ?? []);
  const cluster = connectCluster(
    { name: context, context, pullSecrets: [], memoryCeiling: '0' },
    { kubeconfig, diagnose: (sources, more) => diagnose(sources, { ...more, rules }) },
  );
  try {
    const placed = references.map((reference) => ({
      ...reference,
      namespace: reference.namespace ?? options.namespace,
    }));
    const match = await findOne(cluster, placed, home, asked);
    const findings = await cluster.examine(match.target, []);
    const color = useColor(process.stdout, process.env);
    const text = options.json
      ? JSON.stringify(findingsJson(asked, match.target, findings))
      : renderFindings(match, findings, { color });
    process.stdout.write(`${text.trimEnd()}\n`);
    return 0;
  } catch (error) {
    throw error instanceof ClusterError ? new InputError(error.message) : error;
  }
}

/** With no namespace given, the context's comes first. A context that sets none stands for the whole cluster. */
async function findOne(
  cluster: Cluster,
  references: Reference[],
  home: string | undefined,
  asked: string,
): Promise<Match> {
  const near: Match[] = [];
  for (const reference of references) {
    const atHome = { ...reference, namespace: home ?? 'default' };
    const attempts: [Reference, Scope][] = reference.namespace
      ? [[reference, EVERYWHERE]]
      : [
          [atHome, { patterns: [atHome.namespace], includes: (name) => name === atHome.namespace }],
          [reference, EVERYWHERE],
        ];
    for (const [attempt, scope] of attempts) {
      const matches = await cluster.search(attempt, scope);
      const isAway = (match: Match): boolean =>
        Boolean(home) && !attempt.namespace && match.target.kind !== 'Namespace';
      const [only, ...others] = matches.filter((match) => match.how !== 'near' && !isAway(match));
      if (only && !others.length) return only;
      if (only)
        throw new InputError(`"${asked}" is ambiguous. It could be ${candidates([only, ...others])}.`);
      near.push(...matches);
    }
  }
  const namespace = references[0]?.name ? (references[0].namespace ?? home) : undefined;
  const where = `${namespace ? `namespace ${namespace} of ` : ''}context ${cluster.name}`;
  throw new InputError(
    `Nothing in ${where} matches "${asked}".${near.length ? ` Did you mean ${candidates(near)}?` : ''}`,
  );
}

function candidates(matches: Match[]): string {
  const show = ({ kind, name, namespace }: Target): string =>
    kind === 'Namespace' ? `ns/${name}` : `${kind.toLowerCase()}/${name} -n ${namespace}`;
  const all = [...new Set(matches.map(({ target }) => show(target)))];
  const more = all.length > MAX_CANDIDATES ? [`${all.length - MAX_CANDIDATES} more`] : [];
  return [...all.slice(0, MAX_CANDIDATES), ...more].join(' or ');
}
