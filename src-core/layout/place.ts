import type { Graph, GraphEdge } from '../graph/graph.ts';
import type { NodeId, Point } from '../scenario/model.ts';
import { bottom, bounds, grow, nodeBoxes, overlap, right } from './boxes.ts';
import { approachOf, leavesBelow } from './lanes.ts';
import type { Box } from './route.ts';
import { NODE_HEIGHT, nodeSize, type Size } from './sizes.ts';

const GAP = 24;
const ROW = NODE_HEIGHT + 48;
const CURVE_ROOM = 96;
const TILE = 512;

/** The top left corner nearest to `near` at which a box of this size keeps clear of the others. */
export function freeSpot(near: Point, size: Size, boxes: Iterable<Box>): Point {
  const floor = createFloor();
  for (const box of boxes) floor.take(box);
  const steps = (ring: number): number[] => Array.from({ length: 2 * ring + 1 }, (_, index) => ring - index);
  for (let ring = 0; ; ring++) {
    const spot = steps(ring)
      .flatMap((down) =>
        (Math.abs(down) === ring ? steps(ring) : [ring, -ring]).map((across) => [across, down] as const),
      )
      .sort((a, b) => Math.hypot(...a) - Math.hypot(...b))
      .map(([across, down]) => ({ x: near.x + across * 2 * GAP, y: near.y + down * GAP }))
      .find((point) => floor.isFree({ ...point, ...size }));
    if (spot) return spot;
  }
}

/** Positions for every node: those given, unchanged, and for the rest a free spot beside a neighbour. */
export function placeMissing(graph: Graph, positions: ReadonlyMap<NodeId, Point>): Map<NodeId, Point> {
  const placed = new Map(positions);
  const missing = [...graph.nodes.keys()].filter((id) => !positions.has(id));
  if (missing.length === 0) return placed;

  const edgesAt = new Map<NodeId, GraphEdge[]>();
  for (const edge of graph.edges.values())
    for (const id of new Set([edge.from, edge.to])) if (!edgesAt.get(id)?.push(edge)) edgesAt.set(id, [edge]);
  /** A node's box at the origin, with the room for its labels. */
  const roomOf = (id: NodeId, { width, height }: Size): Box => {
    const edges = edgesAt.get(id) ?? [];
    const lanes = approachOf(edges.filter(({ to }) => to === id));
    const spill = Math.max(0, lanes.height - height) / 2;
    const under = edges.some((edge) => edge.from === id && leavesBelow(edge)) ? 40 : 0;
    return { x: -lanes.width, y: -spill, width: width + lanes.width, height: height + 2 * spill + under };
  };
  const at = (room: Box, { x, y }: Point): Box => ({
    x: room.x + x,
    y: room.y + y,
    width: room.width,
    height: room.height,
  });

  const boxes = nodeBoxes(graph, positions);
  const floor = createFloor();
  for (const [id, box] of boxes) floor.take(at(roomOf(id, box), box));
  const drawing = bounds(boxes.values());
  const outskirts = { x: drawing.x, y: boxes.size > 0 ? bottom(drawing) + ROW : 0 };

  // Each search goes on from where the last one from the same place stopped, so a large fan-out stays linear.
  const tried = new Map<string, number>();
  const place = (id: NodeId, beside?: GraphEdge): void => {
    const size = nodeSize(graph.nodes.get(id)!);
    const room = roomOf(id, size);
    const side = beside?.from === id ? -1 : 1;
    const neighbour = beside && (side === 1 ? beside.from : beside.to);
    let start = outskirts;
    if (neighbour) {
      const box = boxes.get(neighbour)!;
      const x =
        side === 1 ? right(box) + CURVE_ROOM - room.x : box.x + roomOf(neighbour, box).x - CURVE_ROOM - size.width;
      start = { x, y: box.y + (leavesBelow(beside) ? side * ROW : 0) };
    }
    const search = `${side} ${neighbour}`;
    for (let attempt = tried.get(search) ?? 0; ; attempt++) {
      const [column, row] = slot(attempt);
      const down = neighbour ? Math.ceil(row / 2) * (row % 2 ? 1 : -1) : row;
      const spot = { x: start.x + side * column * (room.width + 2 * GAP), y: start.y + down * ROW };
      if (!floor.isFree(at(room, spot))) continue;
      tried.set(search, attempt);
      floor.take(at(room, spot));
      placed.set(id, spot);
      boxes.set(id, { x: spot.x, y: spot.y, width: size.width, height: size.height });
      return;
    }
  };
  const spread = (ids: NodeId[]): void => {
    for (const id of ids) {
      for (const edge of edgesAt.get(id) ?? []) {
        const other = edge.from === id ? edge.to : edge.from;
        if (boxes.has(other)) continue;
        place(other, edge);
        ids.push(other);
      }
    }
  };
  spread([...boxes.keys()]);
  for (const id of missing) {
    if (boxes.has(id)) continue;
    place(id);
    spread([id]);
  }
  return placed;
}

/** The column and row of the nth spot to try. The spots fill a block that grows by a column and eight rows at a time. */
function slot(attempt: number): [column: number, row: number] {
  const ring = Math.floor(Math.sqrt(attempt / 8));
  const [rest, rows] = [attempt - 8 * ring * ring, 8 * (ring + 1)];
  return rest < rows ? [ring, rest] : [(rest - rows) >> 3, rows - 8 + ((rest - rows) & 7)];
}

/** The room that is taken, filed by tile. */
function createFloor(): { take(box: Box): void; isFree(box: Box): boolean } {
  const tiles = new Map<number, Box[]>();
  const tilesUnder = (box: Box): number[] => {
    const keys: number[] = [];
    for (let x = Math.floor(box.x / TILE); x * TILE <= right(box); x++)
      for (let y = Math.floor(box.y / TILE); y * TILE <= bottom(box); y++) keys.push(x * 8191 + y);
    return keys;
  };
  return {
    take(box) {
      for (const key of tilesUnder(box)) if (!tiles.get(key)?.push(box)) tiles.set(key, [box]);
    },
    isFree(box) {
      const area = grow(box, GAP);
      return !tilesUnder(area).some((key) => tiles.get(key)?.some((other) => overlap(other, area)));
    },
  };
}
