import type { GraphEdge } from '../../../src-core/graph/graph.ts';
import type { Box, Route } from '../../../src-core/layout/route.ts';
import { routeEdges } from '../../../src-core/layout/routes.ts';
import type { NodeId } from '../../../src-core/scenario/model.ts';

/** The page routes only the edges in view, and an image needs them all. */
export function routes(edges: readonly GraphEdge[], boxes: ReadonlyMap<NodeId, Box>): Map<string, Route> {
  // A route works its parts out when asked, and only plain fields cross to the page.
  return new Map([...routeEdges(edges, boxes)].map(([id, { path, points, label }]) => [id, { path, points, label }]));
}
