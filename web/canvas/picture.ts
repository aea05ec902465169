import { create } from 'zustand';
import type { GraphEdge, GraphNode } from '../../src-core/graph/graph.ts';
import type { Box, Route } from '../../src-core/layout/route.ts';
import { routeEdges } from '../../src-core/layout/routes.ts';
import type { NodeId, Point } from '../../src-core/scenario/model.ts';
import { useScene } from '../state/scene.ts';

/** What is in the page as elements, with nodes that are being dragged at the pointer. */
export interface Picture {
  readonly nodes: readonly GraphNode[];
  readonly edges: readonly GraphEdge[];
  readonly boxes: ReadonlyMap<NodeId, Box>;
  readonly routes: ReadonlyMap<string, Route>;
}

export const usePicture = create<Picture>(() => ({ nodes: [], edges: [], boxes: new Map(), routes: new Map() }));

/** A drag reaches the document only when it ends. */
export const useDragged = create<{ dragged: ReadonlyMap<NodeId, Point> }>(() => ({ dragged: new Map() }));

export function routeOf(edge: string): Route | undefined {
  return usePicture.getState().routes.get(edge);
}

export function boxOf(node: NodeId): Box | undefined {
  return usePicture.getState().boxes.get(node);
}

export function followPicture(): void {
  const update = (): void => {
    const { graph, boxes: settled } = useScene.getState();
    const boxes = new Map(settled);
    for (const [id, point] of useDragged.getState().dragged)
      if (boxes.has(id)) boxes.set(id, { ...boxes.get(id)!, ...point });
    const edges = [...graph.edges.values()];
    usePicture.setState({ nodes: [...graph.nodes.values()], edges, boxes, routes: routeEdges(edges, boxes) });
  };
  useScene.subscribe(update);
  useDragged.subscribe(update);
}
