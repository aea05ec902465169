import type { Random } from '../../src-core/testing/random.ts';

export interface TopicWorkload {
  /** Three to five words each. About one word in five is `*`, and one pattern in four has a `#`. */
  readonly patterns: string[];
  /** A key that one of the patterns was made for or, one time in three, any key. */
  readonly key: () => string;
}

/** Patterns over a vocabulary that grows with their number, so that a key reaches a few queues at any size. */
export function topicWorkload(random: Random, count: number): TopicWorkload {
  const vocabulary = Array.from({ length: 12 + 2 * Math.ceil(Math.sqrt(count)) }, () => random.word());
  const words = (length: number): string[] => Array.from({ length }, () => random.pick(vocabulary));
  const pattern = (): string[] => {
    const made = words(3 + random.below(3)).map((word) => (random.below(5) === 0 ? '*' : word));
    if (random.below(4) === 0) made[random.below(2) === 0 ? made.length - 1 : random.below(made.length)] = '#';
    // With fewer than two words of its own, a pattern would take a share of all keys.
    return made.filter((word) => word !== '*' && word !== '#').length < 2 ? pattern() : made;
  };
  const patterns = Array.from({ length: count }, pattern);
  const anyWord = (): string => (random.below(2) === 0 ? random.word() : random.pick(vocabulary));
  const fill = (word: string): string[] =>
    word === '#' ? Array.from({ length: random.below(3) }, anyWord) : [word === '*' ? anyWord() : word];
  return {
    patterns: patterns.map((each) => each.join('.')),
    key: () => (random.below(3) === 0 ? words(3 + random.below(3)) : random.pick(patterns).flatMap(fill)).join('.'),
  };
}
