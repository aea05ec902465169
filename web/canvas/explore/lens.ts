// Focus and folding: a part of the scene, laid out afresh for as long as it is looked at.
import type { Viewport } from '@xyflow/react';
import { create } from 'zustand';
import { counted } from '../../../src-core/explain/sentence.ts';
import { focusOn, subGraph, type Direction } from '../../../src-core/graph/focus.ts';
import { foldableFans, foldGraph, type FoldedGraph } from '../../../src-core/graph/fold.ts';
import type { Graph } from '../../../src-core/graph/graph.ts';
import { bounds, nodeBoxes } from '../../../src-core/layout/boxes.ts';
import { placeMissing } from '../../../src-core/layout/place.ts';
import { nodeId, type NodeId, type Point } from '../../../src-core/scenario/model.ts';
import { useDocument } from '../../state/document.ts';
import { announce, notify, reportError } from '../../state/notices.ts';
import { usePreview } from '../../state/preview.ts';
import { useScene } from '../../state/scene.ts';
import { onlySelectedNode, select, useView } from '../../state/view.ts';
import { layout } from '../../worker/client.ts';
import { fit, frame, moveCamera, useCamera } from '../camera.ts';
import { useDrawing, type Lens } from '../drawing.ts';

export type Focus =
  { readonly kind: 'path' } | { readonly kind: 'node'; readonly id: NodeId; readonly direction: Direction };

interface Wish {
  readonly focus: Focus | undefined;
  /** `large` folds only a focus that would be too much to read. */
  readonly folds: 'all' | 'large';
  /** The exchanges whose fans have been unfolded. */
  readonly unfolded: ReadonlySet<NodeId>;
}

const MOST_UNFOLDED = 40;

export const useWish = create<{ wish: Wish | undefined }>(() => ({ wish: undefined }));

/** Where the camera was before the lens, and in which document. */
let origin: { viewport: Viewport; opening: number; hostName: string } | undefined;
/** Counts requests, so that a layout which comes too late is dropped. */
let requests = 0;

function pathIn(graph: Graph): Graph {
  const lit = usePreview.getState().preview?.lit.nodes ?? new Set();
  const readers = [...graph.edges.values()].filter(({ kind, from }) => kind === 'consume' && lit.has(from));
  return subGraph(graph, [...lit, ...readers.map(({ to }) => to)]);
}

function graphFor({ focus, folds, unfolded }: Wish): FoldedGraph {
  const { graph } = useScene.getState();
  const part = !focus ? graph : focus.kind === 'path' ? pathIn(graph) : focusOn(graph, focus.id, focus.direction);
  const fans = folds === 'all' || part.nodes.size > MOST_UNFOLDED ? [...foldableFans(part).values()] : [];
  const centre = focus?.kind === 'node' ? focus.id : undefined;
  const closed = fans.filter(({ exchange, queues }) => !unfolded.has(exchange) && !(centre && queues.includes(centre)));
  return withCounts(foldGraph(part, closed));
}

/** The edge to a stand-in says how many bindings it stands for: a few of their keys would say little. */
function withCounts(graph: FoldedGraph): FoldedGraph {
  const edges = new Map(graph.edges);
  for (const edge of graph.edges.values())
    if (graph.fans.has(edge.to))
      edges.set(edge.id, { ...edge, labels: [{ text: counted(edge.labels.length, 'binding') }] });
  return { ...graph, edges };
}

function show(graph: FoldedGraph, positions: ReadonlyMap<NodeId, Point>): void {
  const { fans, hiddenNodes, hiddenEdges } = graph;
  const lens: Lens = { fans, hiddenNodes, hiddenEdges, uncover, unfold, move };
  useDrawing.setState({ graph, boxes: nodeBoxes(graph, positions), lens });
}

/** Resolves to false if something else was asked for meanwhile. */
async function apply(wish: Wish, graph = graphFor(wish)): Promise<boolean> {
  const request = ++requests;
  const { opening, hostName } = useDocument.getState();
  origin ??= { viewport: useCamera.getState(), opening, hostName };
  useWish.setState({ wish });
  const scene = useScene.getState();
  const positions = await layout.tidy({ nodes: graph.nodes, edges: graph.edges });
  if (request !== requests) return false;
  if (scene.graph !== useScene.getState().graph) return apply(wish);
  show(graph, positions);
  return true;
}

async function look(wish: Wish, graph?: FoldedGraph): Promise<void> {
  if (!(await apply(wish, graph))) return;
  fit(0);
  announce(`Showing ${counted(useDrawing.getState().graph.nodes.size, 'node')}.`);
}

function leave(): void {
  requests++;
  origin = undefined;
  useDrawing.setState({ ...useScene.getState(), lens: undefined });
  useWish.setState({ wish: undefined });
}

export function showEverything(): void {
  const viewport = origin?.viewport;
  leave();
  if (viewport) moveCamera(viewport, 0);
  announce('Showing everything.');
}

export function focusOnNode(id: NodeId, direction: Direction): Promise<void> {
  return look({ focus: { kind: 'node', id, direction }, folds: 'large', unfolded: new Set() });
}

export async function focusOnSelected(direction: Direction): Promise<void> {
  const id = onlySelectedNode(useView.getState());
  if (id && useScene.getState().graph.nodes.has(id)) await focusOnNode(id, direction);
}

export function focusOnPath(): Promise<void> {
  return look({ focus: { kind: 'path' }, folds: 'large', unfolded: new Set() });
}

export async function foldFans(): Promise<void> {
  const wish: Wish = { focus: useWish.getState().wish?.focus, folds: 'all', unfolded: new Set() };
  const graph = graphFor(wish);
  if (graph.fans.size > 0) await look(wish, graph);
  else
    notify({
      tone: 'info',
      text: 'Nothing to fold: no exchange here has 12 or more queues of its own without consumers.',
    });
}

function withUnfolded(exchanges: readonly NodeId[]): Promise<boolean> {
  const wish = useWish.getState().wish!;
  return apply({ ...wish, unfolded: new Set([...wish.unfolded, ...exchanges]) });
}

function unfold(standIn: NodeId): void {
  const { exchange, queues } = useDrawing.getState().lens!.fans.get(standIn)!;
  select([]);
  withUnfolded([exchange]).then((isShown) => {
    const { boxes } = useDrawing.getState();
    if (isShown) frame(bounds([exchange, ...queues].flatMap((id) => boxes.get(id) ?? [])), 1, 0);
  }, reportError);
}

async function uncover(ids: readonly NodeId[]): Promise<void> {
  const { boxes, lens } = useDrawing.getState();
  const fans = ids.filter((id) => !boxes.has(id)).map((id) => lens?.fans.get(lens.hiddenNodes.get(id)!));
  if (fans.includes(undefined)) leave();
  else await withUnfolded(fans.map((fan) => fan!.exchange)).catch(reportError);
}

function move(positions: ReadonlyMap<NodeId, Point>): void {
  const boxes = new Map(useDrawing.getState().boxes);
  for (const [id, { x, y }] of positions) if (boxes.has(id)) boxes.set(id, { ...boxes.get(id)!, x, y });
  useDrawing.setState({ boxes });
}

/** An edit leaves what is shown where it is, and puts what is new beside it. */
function followEdit(wish: Wish): void {
  const positions = new Map<NodeId, Point>(useDrawing.getState().boxes);
  const { renamed } = useDocument.getState().lastEdit;
  let { focus } = wish;
  if (renamed) {
    const [from, to] = [nodeId(renamed.kind, renamed.from), nodeId(renamed.kind, renamed.to)];
    if (positions.has(from)) positions.set(to, positions.get(from)!);
    if (focus?.kind === 'node' && focus.id === from) focus = { ...focus, id: to };
  }
  if (focus?.kind === 'node' && !useScene.getState().graph.nodes.has(focus.id)) return showEverything();
  const graph = graphFor({ ...wish, focus });
  useWish.setState({ wish: { ...wish, focus } });
  show(graph, placeMissing(graph, positions));
}

useScene.subscribe(({ graph }, before) => {
  const { wish } = useWish.getState();
  const { opening, hostName } = useDocument.getState();
  if (!wish) return;
  if (opening !== origin?.opening || hostName !== origin.hostName) leave();
  // Only positions changed, as by Tidy, and the lens would hide that.
  else if (graph === before.graph) showEverything();
  else if (useDrawing.getState().lens) followEdit(wish);
});

usePreview.subscribe(() => {
  const { wish } = useWish.getState();
  if (wish?.focus?.kind !== 'path') return;
  const graph = graphFor(wish);
  const { boxes, lens } = useDrawing.getState();
  if (lens && graph.nodes.size === boxes.size && [...graph.nodes.keys()].every((id) => boxes.has(id))) {
    requests++;
    show(graph, boxes);
  } else look(wish, graph).catch(reportError);
});
