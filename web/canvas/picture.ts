import { create } from 'zustand';
import type { GraphEdge, GraphNode } from '../../src-core/graph/graph.ts';
import { RouteCache } from '../../src-core/layout/route-cache.ts';
import type { Box, Route } from '../../src-core/layout/route.ts';
import { plainRoutes, routeEdges } from '../../src-core/layout/routes.ts';
import type { NodeId, Point } from '../../src-core/scenario/model.ts';
import { followDrawing, useDrawing, type Drawing } from './drawing.ts';

/** Past these, elements are too slow: only `useInPage` is in the page, and the overview paints the rest. */
const MOST_NODES = 300;
const MOST_EDGES = 700;
/** Past this many edges, routing round obstacles takes too long for each frame of a drag. */
const MOST_REROUTED = 100;
const MOST_DRAGGED_EDGES = 150;
const MOST_LABELS_AT_A_NODE = 40;

/** What is in the page as elements, with nodes that are being dragged at the pointer. */
export interface Picture {
  readonly nodes: readonly GraphNode[];
  readonly edges: readonly GraphEdge[];
  readonly boxes: ReadonlyMap<NodeId, Box>;
  /** Of `edges`, and of edges that are being dragged. */
  readonly routes: ReadonlyMap<string, Route>;
  /** True when this is only a part of a large drawing. */
  readonly isPartial: boolean;
}

export const usePicture = create<Picture>(() => ({
  nodes: [],
  edges: [],
  boxes: new Map(),
  routes: new Map(),
  isPartial: false,
}));

/** A drag reaches the document only when it ends. */
export const useDragged = create<{ dragged: ReadonlyMap<NodeId, Point> }>(() => ({ dragged: new Map() }));

/** The nodes of a large drawing that are elements. */
export const useInPage = create<{ inPage: ReadonlySet<NodeId> }>(() => ({ inPage: new Set() }));

const plain = new RouteCache();

/** The route of any edge of the drawing, in the page or not. A folded edge has that of its stand-in. */
export function routeOf(id: string): Route | undefined {
  const { graph, lens } = useDrawing.getState();
  const { routes, isPartial } = usePicture.getState();
  const edge = graph.edges.get(lens?.hiddenEdges.get(id) ?? id);
  return edge && (routes.get(edge.id) ?? (isPartial ? plain.routeOf(edge) : undefined));
}

/** Where any node of the drawing is now, in the page or not. A folded queue is where its stand-in is. */
export function boxOf(node: NodeId): Box | undefined {
  const { boxes, lens } = useDrawing.getState();
  const id = lens?.hiddenNodes.get(node) ?? node;
  const [box, point] = [boxes.get(id), useDragged.getState().dragged.get(id)];
  return box && point ? { ...box, ...point } : box;
}

let moving: readonly GraphEdge[] | undefined;

/** The edges that follow the drag under way. Of a hub's thousands, an even sample. */
export function draggedEdges(): readonly GraphEdge[] {
  const { dragged } = useDragged.getState();
  if (dragged.size === 0) return [];
  if (moving) return moving;
  const { edges } = useDrawing.getState().graph;
  const all = [...edges.values()].filter(({ from, to }) => dragged.has(from) || dragged.has(to));
  const step = usePicture.getState().isPartial ? Math.ceil(all.length / MOST_DRAGGED_EDGES) : 1;
  return (moving = all.filter((_, at) => at % step === 0));
}

function withDraggedRoutes(settled: ReadonlyMap<string, Route>): Map<string, Route> {
  const edges = draggedEdges();
  // The other edges into the same nodes keep their lanes.
  const beside = edges.flatMap(({ to }) => plain.edgesInto(to).slice(0, 12));
  const found = plainRoutes(new Set([...beside, ...edges]), (id) => boxOf(id)!);
  const routes = new Map(settled);
  for (const { id } of edges) routes.set(id, found.get(id)!);
  return routes;
}

const boxesOf = (nodes: readonly GraphNode[]): Map<NodeId, Box> => new Map(nodes.map(({ id }) => [id, boxOf(id)!]));

function partialPicture({ graph }: Drawing): Picture {
  const nodes = [...useInPage.getState().inPage].flatMap((id) => graph.nodes.get(id) ?? []);
  const edges = nodes.flatMap(({ id }) => plain.edgesInto(id).slice(0, MOST_LABELS_AT_A_NODE));
  const routes = withDraggedRoutes(new Map(edges.map((edge) => [edge.id, plain.routeOf(edge)])));
  return { nodes, edges, boxes: boxesOf(nodes), routes, isPartial: true };
}

function wholePicture({ graph }: Drawing, isDragging: boolean): Picture {
  const [nodes, edges] = [[...graph.nodes.values()], [...graph.edges.values()]];
  const boxes = boxesOf(nodes);
  const routes =
    isDragging && edges.length > MOST_REROUTED
      ? withDraggedRoutes(usePicture.getState().routes)
      : routeEdges(edges, boxes);
  return { nodes, edges, boxes, routes, isPartial: false };
}

export function followPicture(): void {
  const update = (): void => {
    const drawing = useDrawing.getState();
    const { nodes, edges } = drawing.graph;
    const isDragging = useDragged.getState().dragged.size > 0;
    if (!isDragging) moving = undefined;
    const isLarge = nodes.size > MOST_NODES || edges.size > MOST_EDGES;
    usePicture.setState(isLarge ? partialPicture(drawing) : wholePicture(drawing, isDragging));
  };
  followDrawing();
  useDrawing.subscribe(({ graph, boxes }) => {
    plain.update(graph.edges, boxes);
    moving = undefined;
    update();
  });
  useDragged.subscribe(update);
  useInPage.subscribe(() => usePicture.getState().isPartial && update());
}
