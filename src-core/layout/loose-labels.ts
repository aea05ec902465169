import type { GraphEdge } from '../graph/graph.ts';
import type { Point } from '../scenario/model.ts';
import { bounds, boxBetween, crosses, grow, overlap } from './boxes.ts';
import { labelBox } from './ends.ts';
import type { Box, Route } from './route.ts';
import { labelSize } from './sizes.ts';
import { distance, towards } from './stroke.ts';

const STEP = 16;
const MOST_SPOTS = 60;
/** How many free spots are tried in the hope of one that no other edge crosses. */
const MOST_TRIES = 20;

/** Moves the labels that had no room in their usual place to a free spot on their line, near the destination. */
export function settleLabels(edges: readonly GraphEdge[], routes: Map<string, Route>, solids: Box[]): void {
  const lines = [...routes].map(([id, { points }]) => ({ id, points, area: areaOf(points) }));
  for (const edge of edges) {
    const route = routes.get(edge.id)!;
    const spots = spotsFor(edge, route.points);
    const area = grow(areaOf(spots), Math.max(labelSize(edge).width, labelSize(edge).height) / 2 + 2);
    const near = solids.filter((box) => overlap(box, area));
    const others = lines.filter((line) => line.id !== edge.id && overlap(line.area, area));
    const free = spots
      .map((spot) => ({ spot, box: grow(labelBox(edge, spot), 2) }))
      .filter(({ box }) => !near.some((solid) => overlap(solid, box)));
    const alone = free
      .slice(0, MOST_TRIES)
      .find(({ box }) => !others.some((line) => overlap(line.area, box) && crosses(line.points, box)));
    const label = (alone ?? free[0])?.spot ?? route.label;
    solids.push(labelBox(edge, label));
    routes.set(edge.id, { path: route.path, points: route.points, label });
  }
}

function areaOf(points: readonly Point[]): Box {
  return bounds(points.map((point) => boxBetween(point, point)));
}

/** Along the line from its end, and then above and below it, for nodes that stand too close for a label between. */
function spotsFor(edge: GraphEdge, line: readonly Point[]): Point[] {
  const spots: Point[] = [];
  let along = 0;
  for (let index = line.length - 1; index > 0; index--) {
    const [a, b] = [line[index]!, line[index - 1]!];
    for (; along < distance(a, b) && spots.length < MOST_SPOTS; along += STEP) spots.push(towards(a, b, along));
    along -= distance(a, b);
  }
  const { x, y } = spots[spots.length >> 1] ?? line[0]!;
  const half = labelSize(edge).height / 2;
  for (let step = 0; step < 12; step++) spots.push({ x, y: y - half - step * STEP }, { x, y: y + half + step * STEP });
  return spots;
}
