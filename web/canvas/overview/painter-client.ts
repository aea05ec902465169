import type { GraphEdge } from '../../../src-core/graph/graph.ts';
import type { Scene } from '../../state/scene.ts';
import { Lane } from '../../worker/lane.ts';
import { displayName } from '../node-text.ts';
import type { NodeShape } from './shapes.ts';

/** Painting has a worker to itself: a picture of thousands of nodes takes several frames. */
const paintLane = new Lane({ patienceMs: 60_000 });
export const painter = paintLane.service<typeof import('../../worker/services/paint.ts')>('paint');

const looksSame = (a: GraphEdge | undefined, b: GraphEdge): boolean =>
  a === b || (a?.labels.length === b.labels.length && a.labels.every(({ text }, at) => text === b.labels[at]!.text));

/** Brings the painter from one drawing to another. Without `before`, it starts afresh. */
export function sendChanges(before: Scene | undefined, { graph, boxes }: Scene): Promise<void> {
  const nodes: NodeShape[] = [];
  for (const node of graph.nodes.values()) {
    const { id, kind } = node;
    const [box, old] = [boxes.get(id)!, before?.graph.nodes.get(id)];
    if (before?.boxes.get(id) === box && old?.name === node.name && old.item === node.item) continue;
    nodes.push({ id, kind, name: node.kind === 'note' ? node.item.text : displayName(node), ...box });
  }
  const old = before?.graph;
  if (!old) return painter.start({ nodes, edges: [...graph.edges.values()] });
  if (old === graph) return painter.patch({ nodes });
  return painter.patch({
    nodes,
    edges: [...graph.edges.values()].filter((edge) => !looksSame(old.edges.get(edge.id), edge)),
    goneNodes: [...old.nodes.keys()].filter((id) => !graph.nodes.has(id)),
    goneEdges: [...old.edges.keys()].filter((id) => !graph.edges.has(id)),
  });
}
