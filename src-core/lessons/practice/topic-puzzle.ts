import type { Dice } from './dice.ts';
import type { Puzzle } from './puzzle.ts';

/** For each exchange, the words that may stand at each place in a key. */
const THEMES = Object.entries({
  shop: ['order cart invoice', 'eu us asia', 'paid failed opened', 'web app phone'],
  logs: ['auth search mail', 'error warn info', 'disk cpu network', 'prod test dev'],
  weather: ['oslo lima cairo', 'rain wind heat', 'light heavy severe', 'today tonight weekend'],
  sensors: ['lab depot office', 'roof hall cellar', 'smoke damp noise', 'high low normal'],
  sport: ['tennis rugby chess', 'cup league open', 'final semi heat', 'live result delayed'],
});

const MOST_HASHES = 2;

export function topicPuzzle(dice: Dice): Puzzle<string> {
  const [exchange, columns] = dice.pick(THEMES);
  const wordFor = (place: number): string => dice.pick(columns[place % columns.length]!.split(' '));
  const key = Array.from({ length: dice.between(2, columns.length) }, (_, place) => wordFor(place));

  const changes: ((words: string[], at: number) => string[])[] = [
    (words, at) => words.with(at, '*'),
    (words, at) => words.toSpliced(at, dice.between(0, 3), '#'),
    (words, at) => words.toSpliced(at, dice.pick([0, 2]), '*'),
    (words) => [...words, dice.pick(['*', '#'])],
    (words, at) => words.with(at, wordFor(at)),
    (words, at) => (dice.between(0, 1) ? words.slice(at) : words.slice(0, at + 1)),
  ];
  const nextBinding = (): string => {
    for (;;) {
      let words = key;
      for (let left = dice.between(1, 3); left > 0; left--)
        words = dice.pick(changes)(words, dice.between(0, words.length - 1));
      if (needsThought(words, key)) return words.join('.');
    }
  };
  const message = key.join('.');
  return { exchange, message, question: `Which queues get a message with the key \`${message}\`?`, nextBinding };
}

function needsThought(pattern: string[], key: string[]): boolean {
  const hashes = pattern.filter((word) => word === '#').length;
  const hasWildcard = hashes > 0 || pattern.includes('*');
  return (
    hasWildcard &&
    hashes <= MOST_HASHES &&
    !pattern.join('.').includes('#.#') &&
    pattern.some((word) => key.includes(word))
  );
}
