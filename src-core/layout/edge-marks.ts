import type { EdgeLabel, GraphEdge } from '../graph/graph.ts';
import type { Point } from '../scenario/model.ts';
import { MOST_LABELS } from './sizes.ts';

/** SVG path data for an arrow at the origin that points right. */
export const ARROW_HEAD = 'M1 0-8 4.5-8-4.5Z';

/** Where a line ends, and its heading there in degrees clockwise from right. */
export function arrowOf(points: readonly Point[]): Point & { readonly angle: number } {
  const tip = points.at(-1)!;
  const tail = points.findLast(({ x, y }) => x !== tip.x || y !== tip.y) ?? tip;
  return { x: tip.x, y: tip.y, angle: (Math.atan2(tip.y - tail.y, tip.x - tail.x) * 180) / Math.PI };
}

/** The labels that get a row each, and how many more are counted in a last row. */
export function labelRows({ labels }: Pick<GraphEdge, 'labels'>): { shown: EdgeLabel[]; more: number } {
  const all = labels.filter(({ text }) => text);
  const shown = all.length > MOST_LABELS ? all.slice(0, MOST_LABELS - 1) : all;
  return { shown, more: all.length - shown.length };
}
