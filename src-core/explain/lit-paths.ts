import { bindingEdgeId, edgeId } from '../graph/graph.ts';
import type { Router } from '../routing/router.ts';
import type { Trace } from '../routing/trace.ts';
import { DEFAULT_EXCHANGE } from '../scenario/built-ins.ts';
import { nodeId, type NodeId } from '../scenario/model.ts';

/** A trace in terms of the drawing. An edge that leaves a lit exchange and is not lit itself is a miss. */
export interface LitPaths {
  readonly nodes: ReadonlySet<NodeId>;
  readonly edges: ReadonlySet<string>;
  /** Indexes in `topology.bindings`. */
  readonly bindings: ReadonlySet<number>;
  /** Exchanges that were reached but whose bindings are neither match nor miss. */
  readonly undecided: ReadonlySet<NodeId>;
}

export function litPaths(router: Router, { hops, queues }: Trace): LitPaths {
  const nodes = new Set(queues.map((name) => nodeId('queue', name)));
  const edges = new Set<string>();
  const undecided = new Set<NodeId>();
  for (const { exchange, matched, alternate, simulated } of hops) {
    const from = nodeId('exchange', exchange);
    nodes.add(from);
    if (!simulated) undecided.add(from);
    for (const index of matched) edges.add(bindingEdgeId(router.topology.bindings[index]!));
    if (alternate !== undefined) edges.add(edgeId('alternate', from, nodeId('exchange', alternate)));
    if (exchange === DEFAULT_EXCHANGE)
      for (const name of queues) edges.add(edgeId('default', from, nodeId('queue', name)));
  }
  return { nodes, edges, undecided, bindings: new Set(hops.flatMap(({ matched }) => matched)) };
}
