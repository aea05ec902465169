import type { Graph, GraphEdge, GraphNode } from '../graph/graph.ts';
import type { NodeId } from '../scenario/model.ts';
import { approachOf, leavesBelow, UNDERPASS_DROP, UNDERPASS_INSET, underpassLength } from './lanes.ts';
import { LABEL_HEIGHT, nodeSize } from './sizes.ts';

/** Room round an anchor, which is the middle of a node's left side. */
export interface Extent {
  left: number;
  right: number;
  above: number;
  below: number;
}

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
  /** How far below its source's anchor the edge sets off. */
  drop: number;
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
    const half = height / 2;
    cells.set(node.id, {
      node,
      width,
      height,
      ins: [],
      outs: [],
      x: 0,
      y: 0,
      left: 0,
      right: width,
      above: half,
      below: half,
    });
  }
  for (const edge of graph.edges.values()) {
    const link = { edge, from: cells.get(edge.from)!, to: cells.get(edge.to)!, drop: 0 };
    link.from.outs.push(link);
    link.to.ins.push(link);
  }
  for (const cell of cells.values()) {
    const approach = approachOf(cell.ins.map(({ edge }) => edge));
    cell.left = approach.width;
    cell.above = cell.below = Math.max(cell.above, approach.height / 2);
    for (const link of cell.outs) {
      if (!leavesBelow(link.edge)) continue;
      const length = UNDERPASS_INSET + underpassLength(link.edge);
      link.drop = cell.above + UNDERPASS_DROP;
      cell.below = link.drop + LABEL_HEIGHT / 2;
      cell.right = Math.max(cell.right, length);
      cell.left = Math.max(cell.left, length - cell.width);
    }
  }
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
