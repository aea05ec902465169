import { groupBy } from '../scenario/group-by.ts';
import { most, partOf, shift, type Cell, type Part } from './cells.ts';
import { leavesBelow, UNDERPASS_DROP, type Extent } from './lanes.ts';
import { grid } from './pack.ts';
import { rank, type Ranking } from './ranks.ts';
import { NODE_HEIGHT } from './sizes.ts';

/** A fan-out with more destinations than this is wrapped into a block. */
const LONGEST_FAN = 16;
const BLOCK_GAP = 52;
const STACK_GAP = 28;
const COLUMN_GAP = 36;
const WIDEST_CURVE_ROOM = 280;
const SWEEPS = 4;

/** What takes one place in a column: a cell, or a block of cells round the unit's anchor. */
interface Unit extends Extent {
  readonly cells: readonly Cell[];
  readonly column: number;
  readonly before: Pull[];
  readonly after: Pull[];
  /** The exchange that this alternate exchange stands under. */
  under?: Unit;
  y: number;
  wish: number;
}

/** The edge to `other` is level when this unit is `offset` below it. */
interface Pull {
  readonly other: Unit;
  readonly offset: number;
  readonly weight: number;
}

/** Lays out connected cells in columns, flowing left to right. */
export function layered(cells: readonly Cell[]): Part {
  const units = unitsOf(rank(cells));
  const columns = [...groupBy(units, (unit) => unit.column)].sort(([a], [b]) => a - b).map(([, column]) => column);
  const backwards = columns.toReversed();
  for (const column of columns) settle(column, 'before', true);
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (const column of backwards) settle(column, 'after', true);
    for (const column of columns) settle(column, 'before', true);
  }
  for (const column of backwards) settle(column, 'after', false);
  // Branches stay as far apart as their ends need, and the ends line up with what feeds them.
  for (const column of columns) settle(column, 'before', false, (unit) => unit.after.length === 0);

  // Curves set off from the end of a column's main line, and may pass over the indented alternate exchanges.
  let [mainEnd, end] = [0, 0];
  for (const column of columns) {
    const climb = most(column, (unit) => most(unit.before, (pull) => climbOf(unit, pull)));
    const curveRoom = Math.min(WIDEST_CURVE_ROOM, COLUMN_GAP + Math.round(climb * 0.36));
    const x = Math.max(mainEnd + curveRoom, end + COLUMN_GAP) + most(column, (unit) => unit.left);
    for (const unit of column) shift(unit.cells, x + indentOf(unit), Math.round(unit.y));
    mainEnd = x + most(column, (unit) => (unit.under && unit.after.length < 2 ? 0 : indentOf(unit) + unit.right));
    end = x + most(column, (unit) => indentOf(unit) + unit.right);
  }
  return partOf(cells);
}

/** About how far up or down the edges between two units go. */
function climbOf(unit: Unit, { other }: Pull): number {
  return Math.abs(other.y - unit.y) + unit.above + other.above - NODE_HEIGHT;
}

function indentOf({ under }: Unit): number {
  return under ? indentOf(under) + under.cells[0]!.width / 2 + 44 : 0;
}

function unitsOf({ ranks, forward, hanging }: Ranking): Unit[] {
  const units: Unit[] = [];
  const unitOf = new Map<Cell, Unit>();
  const add = (cells: readonly Cell[], column: number, { left, right, above, below }: Extent): void => {
    const unit = { cells, column, left, right, above, below, before: [], after: [], y: 0, wish: 0 };
    units.push(unit);
    for (const cell of cells) unitOf.set(cell, unit);
  };
  const feeder = (cell: Cell): Cell | undefined => cell.ins.find((link) => forward.has(link))?.from;
  const canWrap = (cell: Cell): boolean => !hanging.has(cell) && !cell.outs.some(({ to }) => hanging.has(to));
  // A queue's own consumer and dead-letter queue stay beside it in a block.
  const followers = ({ outs }: Cell): Cell[] =>
    outs
      .filter((link) => forward.has(link) && link.to.ins.length === 1 && link.to.node.kind !== 'exchange')
      .map(({ to }) => to)
      .slice(0, 2);
  const fanOf = (cell: Cell): Cell | Unit | undefined => {
    if (!canWrap(cell)) return cell;
    const source = feeder(cell);
    return source ? unitOf.get(source) : cell.outs[0]?.to;
  };

  for (const [column, members] of [...groupBy(ranks.keys(), (cell) => ranks.get(cell)!)].sort(([a], [b]) => a - b)) {
    const free = members.filter((cell) => !unitOf.has(cell));
    const fans = groupBy(free, fanOf);
    for (const fan of fans.values()) {
      if (fan.length <= LONGEST_FAN) {
        for (const cell of fan) add([cell], column, cell);
        continue;
      }
      const { cells, width, height } = grid(
        fan.map((cell) => [cell, ...followers(cell)]),
        BLOCK_GAP,
        1.2,
      );
      const left = fan[0]!.x;
      shift(cells, -left, -height / 2);
      add(cells, column, { left, right: width - left, above: height / 2, below: height / 2 });
    }
  }

  for (const { edge, from, to } of forward) {
    const [source, target] = [unitOf.get(from)!, unitOf.get(to)!];
    if (hanging.has(to)) target.under = source;
    if (source.column >= target.column) continue;
    const weight = (leavesBelow(edge) ? 0.5 : 1) / (target.column - source.column) ** 2;
    const offset = from.y + (leavesBelow(edge) ? from.above + UNDERPASS_DROP : 0) - to.y;
    target.before.push({ other: source, offset, weight });
    source.after.push({ other: target, offset: -offset, weight });
  }
  return units;
}

/** Moves a column's units as near as they fit to level with their neighbours on one side. */
function settle(
  column: Unit[],
  side: 'before' | 'after',
  reorder: boolean,
  moves: (unit: Unit) => boolean = () => true,
): void {
  for (const unit of column) {
    let [sum, total] = [0, 0];
    for (const { other, offset, weight } of moves(unit) ? unit[side] : []) {
      sum += (other.y + offset) * weight;
      total += weight;
    }
    unit.wish = total > 0 ? Math.round(sum / total) : unit.y;
  }
  if (reorder) {
    const alternates = new Map(column.filter(({ under }) => under).map((unit) => [unit.under, unit]));
    const leaders = column.filter(({ under }) => !under).sort((a, b) => a.wish - b.wish);
    column.length = 0;
    for (const leader of leaders)
      for (let unit: Unit | undefined = leader; unit; unit = alternates.get(unit)) column.push(unit);
  }

  // Units that would overlap join into a stack, which stands at the mean of its members' wishes.
  const stacks: { sum: number; weight: number; count: number }[] = [];
  let depth = 0;
  const depths = column.map((unit, index) => {
    depth += unit.above + (index > 0 ? column[index - 1]!.below + STACK_GAP : 0);
    const weight = unit[side].length > 0 || !moves(unit) ? 1 : 0.001;
    const stack = { sum: (unit.wish - depth) * weight, weight, count: 1 };
    for (let last = stacks.at(-1); last && last.sum / last.weight > stack.sum / stack.weight; last = stacks.at(-1)) {
      stack.sum += last.sum;
      stack.weight += last.weight;
      stack.count += last.count;
      stacks.pop();
    }
    stacks.push(stack);
    return depth;
  });
  let index = 0;
  for (const { sum, weight, count } of stacks)
    for (const end = index + count; index < end; index++) column[index]!.y = Math.round(sum / weight) + depths[index]!;
}
