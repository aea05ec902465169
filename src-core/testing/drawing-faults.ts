import type { Graph } from '../graph/graph.ts';
import { crosses, grow, overlap } from '../layout/boxes.ts';
import type { Box, Route } from '../layout/route.ts';
import { labelSize } from '../layout/sizes.ts';
import type { NodeId } from '../scenario/model.ts';

/** What spoils a drawing, found by comparing everything with everything. */
export function drawingFaults(
  graph: Graph,
  boxes: ReadonlyMap<NodeId, Box>,
  routes: ReadonlyMap<string, Route>,
): string[] {
  const things: { owner: string; name: string; box: Box }[] = [...boxes].map(([id, box]) => ({
    owner: id,
    name: id,
    box,
  }));
  for (const [id, { label }] of routes) {
    const { width, height } = labelSize(graph.edges.get(id)!);
    const box = { x: label.x - width / 2, y: label.y - height / 2, width, height };
    if (width > 0) things.push({ owner: id, name: `the label of ${id}`, box });
  }
  const faults: string[] = [];
  things.forEach((a, index) => {
    for (const b of things.slice(0, index)) if (overlap(a.box, b.box)) faults.push(`${a.name} overlaps ${b.name}`);
  });
  for (const [id, { points }] of routes) {
    const { from, to } = graph.edges.get(id)!;
    for (const { owner, name, box } of things) {
      // An edge may start or end a little inside its own node's box, on the round end of an exchange.
      if (owner !== id && crosses(points, grow(box, owner === from || owner === to ? -6 : -0.5)))
        faults.push(`${id} crosses ${name}`);
    }
  }
  return faults;
}
