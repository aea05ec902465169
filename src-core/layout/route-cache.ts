import type { GraphEdge } from '../graph/graph.ts';
import { groupBy } from '../scenario/group-by.ts';
import type { NodeId } from '../scenario/model.ts';
import type { Box, Route } from './route.ts';
import { plainRoutes } from './routes.ts';

interface Arrivals {
  /** The edges into one node and the boxes at their ends, when the routes were found. */
  readonly inputs: readonly object[];
  readonly routes: ReadonlyMap<string, Route>;
  checkedIn: number;
}

/** The plain routes of a large drawing. Each is found when first asked for, and again only if its ends have changed. */
export class RouteCache {
  private edges: ReadonlyMap<string, GraphEdge> = new Map();
  private boxes: ReadonlyMap<NodeId, Box> = new Map();
  private incoming: Map<NodeId, GraphEdge[]> | undefined;
  private readonly arrivals = new Map<NodeId, Arrivals>();
  private revision = 0;

  update(edges: ReadonlyMap<string, GraphEdge>, boxes: ReadonlyMap<NodeId, Box>): void {
    if (edges !== this.edges) this.incoming = undefined;
    if (this.arrivals.size > boxes.size)
      for (const id of this.arrivals.keys()) if (!boxes.has(id)) this.arrivals.delete(id);
    this.edges = edges;
    this.boxes = boxes;
    this.revision++;
  }

  edgesInto(node: NodeId): readonly GraphEdge[] {
    return (this.incoming ??= groupBy(this.edges.values(), ({ to }) => to)).get(node) ?? [];
  }

  routeOf({ id, to }: GraphEdge): Route {
    let known = this.arrivals.get(to);
    if (known?.checkedIn !== this.revision) {
      const boxOf = (node: NodeId): Box => this.boxes.get(node)!;
      const edges = this.edgesInto(to);
      const inputs: object[] = [boxOf(to)];
      for (const edge of edges) inputs.push(edge, boxOf(edge.from));
      if (known?.inputs.length !== inputs.length || known.inputs.some((input, at) => input !== inputs[at])) {
        known = { inputs, routes: plainRoutes(edges, boxOf), checkedIn: 0 };
        this.arrivals.set(to, known);
      }
      known.checkedIn = this.revision;
    }
    return known.routes.get(id)!;
  }
}
