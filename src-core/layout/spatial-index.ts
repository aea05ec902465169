import Flatbush from 'flatbush';
import type { Box } from './route.ts';
import type { Point } from '../scenario/model.ts';

/** Finds boxes by where they are. It is a snapshot: make a new one when they move. */
export interface SpatialIndex<Id> {
  /** Those that overlap or touch the area, in the order they were given. */
  within(area: Box): Id[];
  /** The one under the point, the last given if there are several; failing that, the nearest within `reach`. */
  at(point: Point, reach?: number): Id | undefined;
}

export function createSpatialIndex<Id>(boxes: ReadonlyMap<Id, Box>): SpatialIndex<Id> {
  if (boxes.size === 0) return { within: () => [], at: () => undefined };
  const ids = [...boxes.keys()];
  const tree = new Flatbush(boxes.size);
  for (const { x, y, width, height } of boxes.values()) tree.add(x, y, x + width, y + height);
  tree.finish();
  const search = ({ x, y, width, height }: Box): number[] =>
    tree.search(x, y, x + width, y + height).sort((a, b) => a - b);
  return {
    within: (area) => search(area).map((index) => ids[index]!),
    at({ x, y }, reach = 0) {
      const index = search({ x, y, width: 0, height: 0 }).at(-1) ?? tree.neighbors(x, y, 1, reach)[0];
      return index === undefined ? undefined : ids[index];
    },
  };
}
