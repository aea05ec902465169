import type { GraphEdge } from '../../../src-core/graph/graph.ts';
import type { Scene } from '../../state/scene.ts';
import { Lane } from '../../worker/lane.ts';
import { displayName } from '../node-text.ts';
import type { NodeShape } from './shapes.ts';

/** Painting has a worker to itself: a picture of thousands of nodes takes several frames. */
const paintLane = new Lane({ patienceMs: 60_000 });
export const painter = paintLane.service<typeof import('../../worker/services/paint.ts')>('paint');

/** Copying more than this to a worker at once would hold up a frame. */
const BATCH = 2500;

const looksSame = (a: GraphEdge | undefined, b: GraphEdge): boolean =>
  a === b || (a?.labels.length === b.labels.length && a.labels.every(({ text }, at) => text === b.labels[at]!.text));

/** Brings the painter from one drawing to another. Without `before`, it starts afresh. */
export async function sendChanges(
  before: Scene | undefined,
  { graph, boxes }: Scene,
  signal: AbortSignal,
): Promise<void> {
  if (!before) await painter.clear();
  const nodes: NodeShape[] = [];
  for (const node of graph.nodes.values()) {
    const { id, kind } = node;
    const [box, old] = [boxes.get(id)!, before?.graph.nodes.get(id)];
    if (before?.boxes.get(id) === box && old?.name === node.name && old.item === node.item) continue;
    nodes.push({ id, kind, name: node.kind === 'note' ? node.item.text : displayName(node), ...box });
  }
  const old = before?.graph;
  const edges =
    old === graph ? [] : [...graph.edges.values()].filter((edge) => !looksSame(old?.edges.get(edge.id), edge));
  if (old && old !== graph) {
    await painter.patch({
      goneNodes: [...old.nodes.keys()].filter((id) => !graph.nodes.has(id)),
      goneEdges: [...old.edges.keys()].filter((id) => !graph.edges.has(id)),
    });
  }
  for (let at = 0; at < Math.max(nodes.length, edges.length) && !signal.aborted; at += BATCH)
    await painter.patch({ nodes: nodes.slice(at, at + BATCH), edges: edges.slice(at, at + BATCH) });
}
