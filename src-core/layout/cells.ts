import type { Graph, GraphEdge, GraphNode } from '../graph/graph.ts';
import type { NodeId } from '../scenario/model.ts';
import { extentOf, type Extent } from './lanes.ts';
import { nodeSize } from './sizes.ts';

/** A node with the room that its lanes and labels need. Layout moves its anchor, `x` and `y`. */
export interface Cell extends Extent {
  readonly node: GraphNode;
  readonly width: number;
  readonly height: number;
  readonly ins: Link[];
  readonly outs: Link[];
  x: number;
  y: number;
}

export interface Link {
  readonly edge: GraphEdge;
  readonly from: Cell;
  readonly to: Cell;
}

/** Cells that are laid out among themselves, with the top left of their room at the origin. */
export interface Part {
  readonly cells: readonly Cell[];
  readonly width: number;
  readonly height: number;
}

export function cellsOf(graph: Graph): Cell[] {
  const cells = new Map<NodeId, Cell>();
  for (const node of graph.nodes.values()) {
    const { width, height } = nodeSize(node);
    cells.set(node.id, { node, height, width, ins: [], outs: [], x: 0, y: 0, left: 0, right: 0, above: 0, below: 0 });
  }
  for (const edge of graph.edges.values()) {
    const link = { edge, from: cells.get(edge.from)!, to: cells.get(edge.to)! };
    link.from.outs.push(link);
    link.to.ins.push(link);
  }
  const edgesOf = (links: Link[]): GraphEdge[] => links.map(({ edge }) => edge);
  for (const cell of cells.values()) Object.assign(cell, extentOf(cell, edgesOf(cell.ins), edgesOf(cell.outs)));
  return [...cells.values()];
}

export function shift(cells: readonly Cell[], x: number, y: number): void {
  for (const cell of cells) {
    cell.x += x;
    cell.y += y;
  }
}

/** Measures cells where they stand and moves them to the origin. */
export function partOf(cells: readonly Cell[]): Part {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const cell of cells) {
    left = Math.min(left, cell.x - cell.left);
    top = Math.min(top, cell.y - cell.above);
    right = Math.max(right, cell.x + cell.right);
    bottom = Math.max(bottom, cell.y + cell.below);
  }
  shift(cells, -left, -top);
  return { cells, width: right - left, height: bottom - top };
}

export function most<T>(items: readonly T[], measure: (item: T) => number): number {
  return items.reduce((largest, item) => Math.max(largest, measure(item)), 0);
}
