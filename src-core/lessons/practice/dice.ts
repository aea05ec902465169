import { hashText } from '../../scenario/hash.ts';

export interface Dice {
  /** A whole number from `least` to `most`. */
  between(least: number, most: number): number;
  pick<T>(choices: readonly T[]): T;
  shuffled<T>(items: readonly T[]): T[];
}

export function seededDice(seed: number): Dice {
  let rolls = 0;
  const roll = (): number => hashText(`${seed} ${rolls++}`);
  const between = (least: number, most: number): number => least + (roll() % (most - least + 1));
  return {
    between,
    pick: (choices) => choices[between(0, choices.length - 1)]!,
    shuffled: (items) =>
      items
        .map((item) => ({ item, rank: roll() }))
        .sort((a, b) => a.rank - b.rank)
        .map(({ item }) => item),
  };
}
