import { grow } from './boxes.ts';
import { createRoom } from './room.ts';
import type { Box } from './route.ts';

const MOST_SIGNS = 40;
const LONGEST_SIGN = 32;

/** `box` is in the screen's pixels, from the world's origin. */
export interface Sign {
  readonly text: string;
  readonly box: Box;
}

export function clipped(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most - 1)}…` : text;
}

/** Names over nodes that are seen from far away, as on a map: the first given, where there is room. */
export function placeSigns(nodes: readonly (Box & { readonly name: string })[], zoom: number): Sign[] {
  const room = createRoom([]);
  const signs: Sign[] = [];
  // When not all can have one, they keep further apart, to spread over the whole drawing.
  const gap = nodes.length > MOST_SIGNS ? 50 : 2;
  // A drawing that fills the view has little room at its left for a name to stick out into.
  const left = nodes.reduce((least, { x }) => Math.min(least, x), Infinity) * zoom - 8;
  for (const node of nodes) {
    const text = clipped(node.name, LONGEST_SIGN);
    const width = text.length * 6.4 + 10;
    const box = {
      x: Math.max(left, (node.x + node.width / 2) * zoom - width / 2),
      y: node.y * zoom - 20,
      width,
      height: 17,
    };
    if (!room.isFree(grow(box, gap))) continue;
    room.take(box);
    if (signs.push({ text, box }) === MOST_SIGNS) break;
  }
  return signs;
}
