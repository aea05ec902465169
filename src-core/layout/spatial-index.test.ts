import fc from 'fast-check';
import { expect, test } from 'vitest';
import { grow, overlap } from './boxes.ts';
import { createSpatialIndex } from './spatial-index.ts';

const box = fc.record({
  x: fc.integer({ min: -500, max: 500 }),
  y: fc.nat(500),
  width: fc.nat(200),
  height: fc.nat(200),
});

test('finds what a scan finds, in the same order', () => {
  fc.assert(
    fc.property(fc.array(box, { maxLength: 80, size: 'max' }), box, (boxes, area) => {
      const scanned = [...boxes.keys()].filter((index) => overlap(boxes[index], grow(area, 0.5)));
      expect(createSpatialIndex(new Map(boxes.entries())).within(area)).toEqual(scanned);
    }),
  );
});

test('a point picks the top box under it, or the nearest within reach', () => {
  const index = createSpatialIndex(new Map([0, 50].map((x) => [`at ${x}`, { x, y: 0, width: 100, height: 100 }])));
  expect([index.at({ x: 75, y: 5 }), index.at({ x: -9, y: 5 }), index.at({ x: -9, y: 5 }, 10)]).toEqual([
    'at 50',
    undefined,
    'at 0',
  ]);
});
