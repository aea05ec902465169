import type { LitPaths } from '../../src-core/explain/lit-paths.ts';
import type { GraphEdge } from '../../src-core/graph/graph.ts';

export function edgeVerdict(
  { id, kind, from }: GraphEdge,
  lit: Omit<LitPaths, 'bindings'> | undefined,
): 'match' | 'miss' | undefined {
  if (lit?.edges.has(id)) return 'match';
  return (kind === 'binding' || kind === 'default') && lit?.nodes.has(from) && !lit.undecided.has(from)
    ? 'miss'
    : undefined;
}
