import { groupBy } from '../scenario/group-by.ts';
import type { NodeId } from '../scenario/model.ts';
import type { Graph } from './graph.ts';

export type Direction = 'upstream' | 'downstream' | 'both';

/** The given nodes and the edges between them, in the graph's own order. */
export function subGraph(graph: Graph, ids: Iterable<NodeId>): Graph {
  const kept = new Set(ids);
  return {
    nodes: new Map([...graph.nodes].filter(([id]) => kept.has(id))),
    edges: new Map([...graph.edges].filter(([, { from, to }]) => kept.has(from) && kept.has(to))),
  };
}

/** A node with all that can send it a message, all that it can send one to, or both. */
export function focusOn(graph: Graph, id: NodeId, direction: Direction): Graph {
  const reachable = (near: 'from' | 'to', far: 'from' | 'to'): Set<NodeId> => {
    const edgesAt = groupBy(graph.edges.values(), (edge) => edge[near]);
    const found = new Set([id]);
    for (const node of found) for (const edge of edgesAt.get(node) ?? []) found.add(edge[far]);
    return found;
  };
  return subGraph(graph, [
    ...(direction === 'downstream' ? [] : reachable('to', 'from')),
    ...(direction === 'upstream' ? [] : reachable('from', 'to')),
  ]);
}
