import { create } from 'zustand';
import type { LitPaths } from '../../src-core/explain/lit-paths.ts';
import type { FoldedGraph } from '../../src-core/graph/fold.ts';
import type { NodeId, Point } from '../../src-core/scenario/model.ts';
import { usePreview } from '../state/preview.ts';
import { useScene, type Scene } from '../state/scene.ts';

/** A focus or a fold in force. It has a layout of its own, and never changes the document. */
export interface Lens extends Pick<FoldedGraph, 'fans' | 'hiddenNodes' | 'hiddenEdges'> {
  /** Unfolds, or leaves the focus, until these nodes are drawn. */
  uncover(ids: readonly NodeId[]): Promise<void>;
  unfold(standIn: NodeId): void;
  move(positions: ReadonlyMap<NodeId, Point>): void;
}

/** What the canvas shows: the scene, or what a lens leaves of it. */
export interface Drawing extends Scene {
  readonly lens: Lens | undefined;
}

export const useDrawing = create<Drawing>(() => ({ ...useScene.getState(), lens: undefined }));

/** The drafted message's paths in the drawing, where a stand-in is lit if any of its queues is. */
export const useLit = create<{ lit: LitPaths | undefined }>(() => ({ lit: undefined }));

const MOST_AT_A_GLANCE = 14;

/** Whether there is enough on the canvas to offer ways of finding one's way in it. */
export function isExplorable({ graph, lens }: Drawing): boolean {
  return lens !== undefined || graph.nodes.size > MOST_AT_A_GLANCE;
}

function light(): void {
  const lit = usePreview.getState().preview?.lit;
  const { lens } = useDrawing.getState();
  const shown = <Id>(ids: ReadonlySet<Id>, standIns: ReadonlyMap<Id, Id>): Set<Id> =>
    new Set([...ids].map((id) => standIns.get(id) ?? id));
  useLit.setState({
    lit:
      lit && lens
        ? { ...lit, nodes: shown(lit.nodes, lens.hiddenNodes), edges: shown(lit.edges, lens.hiddenEdges) }
        : lit,
  });
}

export function followDrawing(): void {
  useScene.subscribe((scene) => useDrawing.getState().lens ?? useDrawing.setState(scene));
  useDrawing.subscribe(({ lens }, before) => lens !== before.lens && light());
  usePreview.subscribe(light);
}
