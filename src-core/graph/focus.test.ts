import { expect, test } from 'vitest';
import { cityAlerts, retryLoop } from '../testing/sample-hosts.ts';
import { focusOn, subGraph } from './focus.ts';
import { buildGraph } from './graph.ts';

const names = ({ nodes }) => [...nodes.values()].map(({ name }) => name).join(' ');
const cities = buildGraph(cityAlerts, []);

test.each([
  ['upstream', 'sensors cities mumbai-desk'],
  ['downstream', 'mumbai-desk dashboard'],
  ['both', 'sensors cities mumbai-desk dashboard'],
])('%s of a queue leaves out its siblings', (direction, expected) => {
  expect(names(focusOn(cities, 'queue:mumbai-desk', direction))).toBe(expected);
});

test('focus follows dead letters round a loop', () => {
  expect(names(focusOn(buildGraph(retryLoop, []), 'queue:wait', 'upstream'))).toBe('shop work retry jobs wait');
});

test('a sub-graph has only the edges with both ends in it, and no unknown nodes', () => {
  const part = subGraph(cities, ['exchange:cities', 'queue:archive', 'queue:gone']);
  expect(names(part)).toBe('cities archive');
  expect([...part.edges.values()].map(({ to }) => to)).toEqual(['queue:archive']);
});
