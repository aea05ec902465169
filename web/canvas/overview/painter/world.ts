import type { GraphEdge } from '../../../../src-core/graph/graph.ts';
import { contains, crosses, grow, overlap } from '../../../../src-core/layout/boxes.ts';
import { RouteCache } from '../../../../src-core/layout/route-cache.ts';
import type { Box, Route } from '../../../../src-core/layout/route.ts';
import type { NodeId } from '../../../../src-core/scenario/model.ts';
import type { NodeShape, ShapesPatch } from '../shapes.ts';

export interface Line {
  readonly edge: GraphEdge;
  readonly route: Route;
  readonly extent: Box;
}

/** Labels and names reach this far past the line or box that they belong to. */
const OVERHANG = 200;

function extentOf({ points }: Route): Box {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y } of points) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x);
    bottom = Math.max(bottom, y);
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/** The worker's copy of the drawing. */
export class World {
  readonly nodes = new Map<NodeId, NodeShape>();
  private readonly edges = new Map<string, GraphEdge>();
  private readonly routes = new RouteCache();
  private readonly lines = new Map<string, Line>();
  private isRouted = true;

  patch({ nodes = [], edges = [], goneNodes = [], goneEdges = [] }: ShapesPatch): void {
    for (const id of goneNodes) this.nodes.delete(id);
    for (const id of goneEdges) if (this.edges.delete(id)) this.lines.delete(id);
    for (const node of nodes) this.nodes.set(node.id, node);
    for (const edge of edges) this.edges.set(edge.id, edge);
    this.isRouted = false;
  }

  nodesIn(area: Box): NodeShape[] {
    return [...this.nodes.values()].filter((node) => overlap(node, area));
  }

  linesNear(area: Box): Line[] {
    if (!this.isRouted) this.route();
    const near = grow(area, OVERHANG);
    return [...this.lines.values()].filter(
      ({ extent, route }) => overlap(extent, near) && (contains(near, extent) || crosses(route.points, near)),
    );
  }

  private route(): void {
    this.routes.update(new Map(this.edges), this.nodes);
    for (const edge of this.edges.values()) {
      const route = this.routes.routeOf(edge);
      if (this.lines.get(edge.id)?.route !== route) this.lines.set(edge.id, { edge, route, extent: extentOf(route) });
    }
    this.isRouted = true;
  }
}
