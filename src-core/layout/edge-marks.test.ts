import { expect, test } from 'vitest';
import { arrowOf, labelRows } from './edge-marks.ts';

test('an arrow follows the last piece that has a length', () => {
  const tip = { x: 5, y: 9 };
  expect(arrowOf([{ x: 0, y: 0 }, { x: 5, y: 0 }, tip, tip])).toEqual({ ...tip, angle: 90 });
  expect(arrowOf([tip])).toEqual({ ...tip, angle: 0 });
});

test('blank labels get no row, and a seventh label turns the sixth row into a count', () => {
  const rows = (texts: string) => labelRows({ labels: ['', ...texts.split('')].map((text) => ({ text })) });
  expect(rows('abcdef')).toMatchObject({ shown: { length: 6 }, more: 0 });
  expect(rows('abcdefg')).toMatchObject({ shown: { length: 5 }, more: 2 });
});
