import { expect, test } from 'vitest';
import { buildGraph } from '../graph/graph.ts';
import { hostOf } from './hosts.ts';
import { HOST_SHAPES, largeDefinitions } from './large-hosts.ts';

test.each(HOST_SHAPES)('a %s file has the asked size and depends only on its seed', (shape) => {
  const file = largeDefinitions(shape, 2000, 7);
  expect([buildGraph(hostOf(file), []).nodes.size, file.bindings.length]).toEqual([2000, 3000]);
  expect(largeDefinitions(shape, 2000, 7)).toEqual(file);
  expect(largeDefinitions(shape, 2000, 8)).not.toEqual(file);
});
