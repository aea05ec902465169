import type { GraphNode } from '../../src-core/graph/graph.ts';
import { placeMissing } from '../../src-core/layout/place.ts';
import { createRoom } from '../../src-core/layout/room.ts';
import type { Box } from '../../src-core/layout/route.ts';
import { nodeSize } from '../../src-core/layout/sizes.ts';
import type { Host, NodeId, Point } from '../../src-core/scenario/model.ts';
import type { Drawing } from '../canvas/drawing.ts';
import { useScene } from '../state/scene.ts';
import type { ShownDiff } from '../worker/services/compare.ts';

export interface Ghost {
  readonly node: GraphNode;
  readonly box: Box;
}

/** Removed nodes stay where they were if the two sides share a drawing and the spot is free, or else go by a neighbour. */
export function placeGhosts(
  { removedNodes, removedEdges }: ShownDiff,
  before: Host,
  { graph, boxes }: Drawing,
): Ghost[] {
  // A removed node that something still refers to is drawn already.
  const gone = removedNodes.filter(({ id }) => !useScene.getState().boxes.has(id));
  if (gone.length === 0) return [];
  const shared = [...boxes].filter(([id]) => before.positions.has(id));
  const unmoved = shared.filter(
    ([id, { x, y }]) => before.positions.get(id)!.x === x && before.positions.get(id)!.y === y,
  );
  const positions = new Map<NodeId, Point>(boxes);
  if (unmoved.length * 2 >= shared.length) {
    const room = createRoom(boxes.values());
    for (const node of gone) {
      const was = before.positions.get(node.id);
      if (was && room.isFree({ ...was, ...nodeSize(node) })) positions.set(node.id, was);
    }
  }
  const nodes = new Map([...graph.nodes, ...gone.map((node) => [node.id, node] as const)]);
  const joined = removedEdges.filter(({ from, to }) => nodes.has(from) && nodes.has(to));
  const edges = new Map([...graph.edges, ...joined.map((edge) => [edge.id, edge] as const)]);
  const placed = placeMissing({ nodes, edges }, positions);
  return gone.map((node) => ({ node, box: { ...placed.get(node.id)!, ...nodeSize(node) } }));
}
