import { NOTHING, type Formula, type Logic } from './logic/formula.ts';

/** For each node, the messages that go from it straight to each other node. */
export type Steps<Node> = Map<Node, Map<Node, Formula>>;

/**
 * The messages that get from `start` to `goal` by any path. Each node between them is taken out in turn and its ways in
 * are joined to its ways out. Cycles need no care, because going round one never takes a message anywhere new.
 */
export function alongAnyPath<Node>(logic: Logic, steps: Steps<Node>, start: Node, goal: Node): Formula {
  const sources = new Map<Node, Set<Node>>();
  const ways = new Map<Node, Map<Node, Formula[]>>();
  const add = (from: Node, to: Node, formula: Formula): void => {
    logic.work.spend(1);
    if (from === to || to === start || formula === NOTHING) return;
    sources.set(to, (sources.get(to) ?? new Set<Node>()).add(from));
    const out = ways.get(from) ?? new Map<Node, Formula[]>();
    ways.set(from, out);
    if (out.has(to)) out.get(to)!.push(formula);
    else out.set(to, [formula]);
  };
  for (const [from, out] of steps) for (const [to, formula] of out) add(from, to, formula);

  for (const node of steps.keys()) {
    if (node === start) continue;
    const onward = [...(ways.get(node) ?? [])].map(([to, formulas]) => [to, logic.or(formulas)] as const);
    for (const [to] of onward) sources.get(to)!.delete(node);
    for (const from of sources.get(node) ?? []) {
      const entering = logic.or(ways.get(from)!.get(node)!);
      ways.get(from)!.delete(node);
      for (const [to, leaving] of onward) add(from, to, logic.and([entering, leaving]));
    }
  }
  return logic.or(ways.get(start)?.get(goal) ?? []);
}
