import { valueKey } from '../../routing/exchange-types/headers.ts';
import type { Value } from '../../scenario/table.ts';
import { EVERYTHING, NOTHING, type Formula, type HeaderTest, type Logic } from './formula.ts';

/** The headers that a message has. `null` stands for any value that no binding mentions. */
export type HeaderChoice = readonly (readonly [name: string, value: Value])[];

const MOST_HEADERS = 400;

export function passes(test: HeaderTest, value: Value | undefined): boolean {
  return value !== undefined && (test.value === null || valueKey(test.value) === valueKey(value));
}

/** The formula with the header tests that `settle` has a verdict on replaced by that verdict. */
export function settleHeaders(
  logic: Logic,
  formula: Formula,
  settle: (test: HeaderTest) => boolean | undefined,
): Formula {
  if (!formula.asksHeaders) return formula;
  const done = new Map<Formula, Formula>();
  const visit = (part: Formula): Formula => {
    if (part.kind === 'constant' || part.kind === 'key' || !part.asksHeaders) return part;
    if (part.kind === 'header') {
      const verdict = settle(part);
      return verdict === undefined ? part : verdict ? EVERYTHING : NOTHING;
    }
    const result = done.get(part) ?? logic.rebuild(part, visit);
    done.set(part, result);
    return result;
  };
  return visit(formula);
}

/** Finds headers for a formula that asks nothing of the key, by trying the values of one header after another. */
export class HeaderSearch {
  private readonly logic: Logic;
  private readonly answers = new Map<Formula, HeaderChoice | undefined>([
    [NOTHING, undefined],
    [EVERYTHING, []],
  ]);

  constructor(logic: Logic) {
    this.logic = logic;
  }

  solve(formula: Formula, depth = 0): HeaderChoice | undefined {
    if (depth > MOST_HEADERS) this.logic.work.giveUp();
    if (!this.answers.has(formula)) this.answers.set(formula, this.search(formula, depth));
    return this.answers.get(formula);
  }

  private search(formula: Formula, depth: number): HeaderChoice | undefined {
    if (formula.kind === 'header') return [[formula.name, formula.value]];
    if (formula.kind === 'or') {
      for (const part of formula.parts) {
        const found = this.solve(part, depth + 1);
        if (found) return found;
      }
      return undefined;
    }
    const required = formula.kind === 'and' ? formula.parts.find((part) => part.kind === 'header') : undefined;
    if (!required && settleHeaders(this.logic, formula, () => false) === EVERYTHING) return [];
    const tests = required && required.value !== null ? [required] : this.helpingTests(formula);
    const name = (required ?? tests[0])?.name;
    if (name === undefined) return undefined;
    for (const value of [...tests.filter((test) => test.name === name).map((test) => test.value), undefined]) {
      const rest = settleHeaders(this.logic, formula, (test) => (test.name === name ? passes(test, value) : undefined));
      const found = this.solve(rest, depth + 1);
      if (found) return value === undefined ? found : [[name, value], ...found];
    }
    return undefined;
  }

  /** The tests under an even number of `not`. Passing any other test never helps. */
  private helpingTests(formula: Formula): HeaderTest[] {
    const tests: HeaderTest[] = [];
    const seen = new Set<number>();
    const visit = (part: Formula, helping: boolean): void => {
      this.logic.work.spend(1);
      const mark = helping ? part.id : -part.id;
      if (seen.has(mark)) return;
      seen.add(mark);
      if (part.kind === 'not') visit(part.part, !helping);
      else if (part.kind === 'and' || part.kind === 'or') for (const inner of part.parts) visit(inner, helping);
      else if (part.kind === 'header' && helping) tests.push(part);
    };
    visit(formula, true);
    return tests;
  }
}
