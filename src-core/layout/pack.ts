import { most, partOf, shift, type Cell, type Part } from './cells.ts';

/** Width over height of the canvas on a usual screen. */
const SCREEN_SHAPE = 1.5;
export const ROW_GAP = 40;

/** Fills columns with parts, in their order, to the height at which the whole is largest on a screen. */
export function pack(parts: readonly Part[], gap: number): Part {
  const fill = (limit: number, place?: (part: Part, x: number, y: number) => void): number => {
    let [x, y, width, height] = [0, 0, 0, 0];
    for (const part of parts) {
      if (y > 0 && y + part.height > limit) [x, y] = [width + 1.5 * gap, 0];
      place?.(part, x, y);
      width = Math.max(width, x + part.width);
      height = Math.max(height, y + part.height);
      y += part.height + gap;
    }
    return Math.max(width / SCREEN_SHAPE, height);
  };
  const total = parts.reduce((sum, { height }) => sum + height + gap, 0);
  let [best, leastSize] = [total, Infinity];
  for (let limit = total; limit >= gap; limit *= 0.95) {
    const size = fill(limit);
    if (size < leastSize) [best, leastSize] = [limit, size];
  }
  fill(best, (part, x, y) => shift(part.cells, x, y));
  return partOf(parts.flatMap(({ cells }) => cells));
}

/**
 * Sets chains of cells (a queue, or a queue and its consumer) in a grid that reads downwards. Rows line up across
 * the grid, so that edges reach the far columns between them.
 */
export function grid(chains: readonly (readonly Cell[])[], gap: number, shape = SCREEN_SHAPE): Part {
  const cells = chains.flat();
  const width = cells.reduce((sum, cell) => sum + cell.left + cell.right + gap, 0) / chains.length;
  const height = cells.reduce((sum, cell) => sum + cell.above + cell.below + ROW_GAP, 0) / cells.length;
  const columns = Math.max(1, Math.round(Math.sqrt((chains.length * height * shape) / width)));
  const rows = Math.ceil(chains.length / columns);
  let y = 0;
  for (let row = 0; row < rows; row++) {
    const members: Cell[] = [];
    for (let index = row; index < chains.length; index += rows) members.push(...chains[index]!);
    y += most(members, (cell) => cell.above);
    for (const cell of members) cell.y = y;
    y += most(members, (cell) => cell.below) + ROW_GAP;
  }
  let x = 0;
  for (let first = 0; first < chains.length; first += rows) {
    const column = chains.slice(first, first + rows);
    for (let depth = 0; depth < most(column, (chain) => chain.length); depth++) {
      const members = column.flatMap((chain) => chain[depth] ?? []);
      x += most(members, (cell) => cell.left);
      for (const cell of members) cell.x = x;
      x += most(members, (cell) => cell.right) + gap;
    }
  }
  return partOf(cells);
}
