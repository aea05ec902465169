import type { Graph } from '../graph/graph.ts';
import type { NodeId, Point } from '../scenario/model.ts';
import { groupBy } from '../scenario/group-by.ts';
import { cellsOf, most, partOf, shift, type Cell, type Part } from './cells.ts';
import { clusters, components } from './clusters.ts';
import { layered } from './layers.ts';
import { grid, pack, ROW_GAP } from './pack.ts';

const PART_GAP = 64;
/** A component is cut into clusters if it has more nodes than this, or as one flow would be a taller tower than this. */
const LARGEST_FLOW = 120;
const TALLEST_FLOW = 3200;

/** Top left corners for every node. The same graph always gets the same ones. */
export function layOut(graph: Graph): Map<NodeId, Point> {
  const cells = cellsOf(graph);
  const isLinked = ({ ins, outs }: Cell): boolean => ins.length + outs.length > 0;
  const loose = groupBy(
    cells.filter((cell) => !isLinked(cell)),
    ({ node }) => node.kind,
  );
  const notes = loose.get('note') ?? [];
  loose.delete('note');

  // Parts of like width share a column, which wastes the least room. The clusters of a component stay together.
  const flows = components(cells.filter(isLinked))
    .map(flowsOf)
    .map((group) => ({ group, width: most(group, ({ width }) => width) }))
    .sort((a, b) => b.width - a.width)
    .flatMap(({ group }) => group);
  const grids = [...loose.values()].map((group) =>
    grid(
      group.map((cell) => [cell]),
      ROW_GAP,
    ),
  );
  const parts = [...flows, ...grids];
  const width = parts.length > 0 ? pack(parts, PART_GAP).width : 0;
  if (notes.length > 0) setAbove(notes, width);
  return new Map(cells.map(({ node, x, y, height }) => [node.id, { x: Math.round(x), y: Math.round(y - height / 2) }]));
}

function flowsOf(cells: Cell[]): Part[] {
  const whole = cells.length <= LARGEST_FLOW ? layered(cells) : undefined;
  if (whole && whole.height <= Math.max(TALLEST_FLOW, whole.width)) return [whole];
  for (const cell of cells) cell.x = cell.y = 0;
  return clusters(cells).map(layered);
}

/** Notes go in rows over the drawing, where no edge needs to pass. */
function setAbove(notes: Cell[], width: number): void {
  let [x, top, floor] = [0, 0, 0];
  for (const note of notes) {
    if (x > 0 && x + note.width > Math.max(width, 900)) [x, top] = [0, floor + ROW_GAP];
    note.x = x;
    note.y = top + note.above;
    x += note.width + ROW_GAP;
    floor = Math.max(floor, top + note.height);
  }
  shift(notes, 0, -partOf(notes).height - PART_GAP);
}
