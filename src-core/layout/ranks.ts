import { leavesBelow } from './lanes.ts';
import type { Cell, Link } from './cells.ts';

export interface Ranking {
  /** Each cell's column, in an order that has every cell after those that feed it and keeps branches together. */
  readonly ranks: Map<Cell, number>;
  /** The links that go with the flow: all but those that close a loop or lead out of the group. */
  readonly forward: Set<Link>;
  /** Alternate exchanges that stand in their exchange's column, under it. */
  readonly hanging: Set<Cell>;
}

export function rank(cells: readonly Cell[]): Ranking {
  const { order, forward } = walk(cells);
  const ranks = new Map<Cell, number>();
  const hanging = new Set<Cell>();
  for (const cell of order) {
    const [only, second] = cell.ins;
    if (only && !second && forward.has(only) && only.edge.kind === 'alternate') hanging.add(cell);
    let column = 0;
    for (const link of cell.ins) if (forward.has(link)) column = Math.max(column, ranks.get(link.from)! + 1);
    ranks.set(cell, hanging.has(cell) ? column - 1 : column);
  }
  // A cell that feeds more than it is fed by moves up to what it feeds, which shortens its edges.
  for (const cell of order.toReversed()) {
    const outs = cell.outs.filter((link) => forward.has(link));
    if (hanging.has(cell) || outs.length <= cell.ins.filter((link) => forward.has(link)).length) continue;
    ranks.set(
      cell,
      outs.reduce((least, { to }) => Math.min(least, ranks.get(to)! - (hanging.has(to) ? 0 : 1)), Infinity),
    );
  }
  return { ranks, forward, hanging };
}

/** Depth first from where messages most likely come in, so that a loop is cut at the edge that returns. */
function walk(cells: readonly Cell[]): { order: Cell[]; forward: Set<Link> } {
  const state = new Map<Cell, 'new' | 'open' | 'done'>(cells.map((cell) => [cell, 'new']));
  const lateness = ({ node, ins, outs }: Cell): number => {
    const inside = ins.filter(({ from }) => state.has(from));
    if (inside.length === 0) return node.kind === 'producer' ? 0 : 1;
    if (node.kind !== 'exchange' || inside.some(({ edge }) => edge.kind === 'binding')) return 4;
    // In a retry loop, the work queue is the one that is consumed.
    return outs.some(({ to }) => to.outs.some(({ edge }) => edge.kind === 'consume')) ? 2 : 3;
  };
  const roots = cells.map((cell) => ({ cell, late: lateness(cell) })).sort((a, b) => a.late - b.late);
  const forward = new Set<Link>();
  const entered: Cell[] = [];
  const stack: { cell: Cell; links: Link[] }[] = [];
  const enter = (cell: Cell): void => {
    state.set(cell, 'open');
    entered.push(cell);
    const links = cell.outs.toSorted((a, b) => Number(leavesBelow(a.edge)) - Number(leavesBelow(b.edge)));
    stack.push({ cell, links: links.reverse() });
  };
  for (const { cell } of roots) {
    if (state.get(cell) === 'new') enter(cell);
    for (let top = stack.at(-1); top; top = stack.at(-1)) {
      const link = top.links.pop();
      if (!link) state.set(stack.pop()!.cell, 'done');
      else if (state.get(link.to) === 'done') forward.add(link);
      else if (state.get(link.to) === 'new') {
        forward.add(link);
        enter(link.to);
      }
    }
  }
  const waiting = new Map(entered.map((cell) => [cell, cell.ins.filter((link) => forward.has(link)).length]));
  const order = entered.filter((cell) => waiting.get(cell) === 0);
  for (const cell of order) {
    for (const link of cell.outs) {
      if (!forward.has(link)) continue;
      waiting.set(link.to, waiting.get(link.to)! - 1);
      if (waiting.get(link.to) === 0) order.push(link.to);
    }
  }
  return { order, forward };
}
