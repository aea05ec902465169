import { groupBy } from '../scenario/group-by.ts';
import type { Cell, Link } from './cells.ts';

const LARGEST_CLUSTER = 30;

/** The groups of cells that are joined by links, whichever way those point. */
export function components(cells: readonly Cell[]): Cell[][] {
  const seen = new Set<Cell>();
  const groups: Cell[][] = [];
  for (const first of cells) {
    if (seen.has(first)) continue;
    const group = [first];
    seen.add(first);
    const visit = (cell: Cell): unknown => seen.has(cell) || (seen.add(cell) && group.push(cell));
    for (const { ins, outs } of group) {
      for (const { to } of outs) visit(to);
      for (const { from } of ins) visit(from);
    }
    groups.push(group);
  }
  return groups;
}

/**
 * Cuts a component that would be too tall as one flow into clusters: each exchange with its own queues and clients,
 * joined with its closest neighbours while the cluster stays small. Clusters that are linked come out near each other.
 */
export function clusters(cells: readonly Cell[]): Cell[][] {
  const leaders = new Map<Cell, Cell>();
  const sizes = new Map<Cell, number>();
  const leaderOf = (cell: Cell): Cell => {
    let leader = cell;
    for (let next = leaders.get(leader); next; next = leaders.get(leader)) leader = next;
    return leader;
  };
  const join = ({ from, to }: Link, limit: number): void => {
    const [a, b] = [leaderOf(from), leaderOf(to)];
    const [sizeA, sizeB] = [sizes.get(a) ?? 1, sizes.get(b) ?? 1];
    if (a === b || sizeA + sizeB > limit) return;
    const [large, small] = sizeA < sizeB ? [b, a] : [a, b];
    leaders.set(small, large);
    sizes.set(large, sizeA + sizeB);
  };
  for (const { node, ins, outs } of cells) {
    const home = node.kind === 'exchange' ? undefined : (ins[0] ?? outs[0]);
    if (home) join(home, Infinity);
  }
  const bridges = cells.flatMap(({ outs }) => outs).filter(({ from, to }) => leaderOf(from) !== leaderOf(to));
  // Clusters with many links between them join first. A link to a hub, such as the dead-letter exchange of every
  // queue, says little about what belongs together.
  const strength = new Map<Link, number>();
  for (const leaving of groupBy(bridges, ({ from }) => leaderOf(from)).values())
    for (const tie of groupBy(leaving, ({ to }) => leaderOf(to)).values())
      for (const link of tie) strength.set(link, tie.length / (1 + link.to.ins.length));
  bridges.sort((a, b) => strength.get(b)! - strength.get(a)!);
  for (const link of bridges) join(link, LARGEST_CLUSTER);

  const groups = groupBy(cells, leaderOf);
  const crossings = bridges.flatMap(({ from, to }) => {
    const [a, b] = [leaderOf(from), leaderOf(to)];
    return a === b ? [] : [[a, b] as const, [b, a] as const];
  });
  const neighbours = groupBy(crossings, ([leader]) => leader);
  const order = new Set([leaderOf(cells[0]!)]);
  for (const leader of order) for (const [, other] of neighbours.get(leader) ?? []) order.add(other);
  return [...order].map((leader) => groups.get(leader)!);
}
