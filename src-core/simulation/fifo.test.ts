import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Fifo } from './fifo.ts';

const change = fc.record({
  do: fc.constantFrom('fill', 'drain', 'insert', 'remove', 'clone'),
  on: fc.nat(),
  at: fc.nat(2),
});

test('clones never see each other’s changes', () => {
  fc.assert(
    fc.property(fc.array(change, { maxLength: 60, size: 'max' }), (changes) => {
      const pairs = [{ fifo: new Fifo<number>(), list: [] as number[] }];
      let next = 0;
      for (const { do: action, on, at } of changes) {
        const { fifo, list } = pairs[on % pairs.length]!;
        if (action === 'clone') pairs.push({ fifo: fifo.clone(), list: [...list] });
        for (let turn = 0; turn < 40 * at + 1; turn++) {
          if (action === 'fill') fifo.push(list[list.push(next++) - 1]!);
          else if (action === 'drain') [fifo, list].forEach((each) => each.shift());
        }
        if (action === 'insert' && at <= list.length) {
          fifo.insert(at, next);
          list.splice(at, 0, next++);
        } else if (action === 'remove' && at < list.length) {
          fifo.remove(at);
          list.splice(at, 1);
        }
      }
      expect(pairs.map(({ fifo }) => fifo.slice())).toEqual(pairs.map(({ list }) => list));
    }),
    { numRuns: 500 },
  );
});
