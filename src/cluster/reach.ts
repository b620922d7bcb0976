import type { ApiObject } from '../fixes/objects.js';
import { isNamespaceName } from '../reference/names.js';
import type { Api } from './api.js';
import { ClusterError, type Scope } from './cluster.js';
import { unless } from './faults.js';
import type { Kind } from './resources.js';

/** Lists across the namespaces of a scope, by whichever route RBAC leaves open. Made for one search. */
export class Reach {
  private visible?: Promise<ApiObject[] | undefined>;

  constructor(
    private readonly api: Api,
    private readonly scope: Scope,
  ) {}

  /** Undefined when namespaces may not be listed. */
  namespaces(): Promise<ApiObject[] | undefined> {
    this.visible ??= unless(this.api.listMetadata('Namespace', undefined), 'forbidden').then((all) =>
      all?.filter(({ metadata }) => this.scope.includes(metadata.name)),
    );
    return this.visible;
  }

  /** The scope's namespaces. If they cannot be listed, those that the config or the login spells out. */
  async names(): Promise<string[]> {
    const listed = this.hasWildcard() ? await this.namespaces() : undefined;
    const names = listed?.map(({ metadata }) => metadata.name) ?? [
      ...this.scope.patterns,
      this.api.login.namespace ?? '',
    ];
    return [...new Set(names)].filter((name) => isNamespaceName(name) && this.scope.includes(name));
  }

  async list(kind: Kind, query: Record<string, string>): Promise<ApiObject[]> {
    if (!this.scope.patterns.length) return [];
    const everywhere =
      this.hasWildcard() && (await unless(this.api.listMetadata(kind, undefined, query), 'forbidden'));
    if (everywhere) return everywhere.filter(({ metadata }) => this.scope.includes(metadata.namespace ?? ''));

    const names = await this.names();
    const lists = await Promise.all(
      names.map((name) => unless(this.api.listMetadata(kind, name, query), 'forbidden')),
    );
    if (lists.every((list) => list === undefined)) {
      const advice = 'RBAC forbids it. Name the namespace, as in `namespace/name`.';
      throw new ClusterError(
        'forbidden',
        `Cluster \`${this.api.cluster}\` does not let me search across namespaces: ${advice}`,
      );
    }
    return lists.flatMap((list) => list ?? []);
  }

  private hasWildcard(): boolean {
    return this.scope.patterns.some((pattern) => pattern.includes('*'));
  }
}
