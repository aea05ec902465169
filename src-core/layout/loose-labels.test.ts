import { expect, test } from 'vitest';
import { buildGraph } from '../graph/graph.ts';
import { fanOut } from '../testing/sample-hosts.ts';
import { settleLabels } from './loose-labels.ts';
import { stroke } from './stroke.ts';

test('an edge whose label is moved keeps its line', () => {
  const [edge] = buildGraph(fanOut(1), []).edges.values();
  const [start, end] = [0, 600].map((x) => ({ x, y: 0 }));
  const routes = new Map([[edge.id, stroke([start, end], end)]]);
  settleLabels([edge], routes, [{ x: 500, y: -30, width: 200, height: 60 }]);
  expect(routes.get(edge.id).label.x).toBeLessThan(500);
  expect(routes.get(edge.id).path).toBe('M0 0L600 0');
});
