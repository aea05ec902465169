import { hashText } from '../scenario/hash.ts';

export interface Random {
  /** From 0 up to, but not including, 1. */
  fraction(): number;
  /** A whole number from 0 up to, but not including, `limit`. */
  below(limit: number): number;
  pick<T>(choices: readonly T[]): T;
  /** Three to nine lower-case letters. */
  word(): string;
}

export function seededRandom(seed: number): Random {
  let draws = 0;
  const fraction = (): number => hashText(`${draws++}:${seed}`) / 2 ** 32;
  const below = (limit: number): number => Math.floor(fraction() * limit);
  return {
    fraction,
    below,
    pick: (choices) => choices[below(choices.length)]!,
    word: () => String.fromCharCode(...Array.from({ length: 3 + below(7) }, () => 97 + below(26))),
  };
}
