import type { GraphEdge } from '../graph/graph.ts';
import type { NodeId, Point } from '../scenario/model.ts';
import { bottom, boxBetween, grow, middle, overlap, right } from './boxes.ts';
import { corridor, glide, probe, soften } from './detours.ts';
import { approachOf, ARROW_RUN, leavesBelow, UNDERPASS_DROP, UNDERPASS_INSET, underpassLength } from './lanes.ts';
import type { Approach } from './lanes.ts';
import type { Box, Route } from './route.ts';
import { LABEL_HEIGHT, labelSize } from './sizes.ts';
import { distance, stroke, towards } from './stroke.ts';
import { createTracks } from './tracks.ts';

/** How close an edge may pass to a node or a label. */
const CLEARANCE = 6;

/** An edge on its way to a route: the fixed pieces at both ends, and the line between once it is found. */
interface Plan {
  readonly edge: GraphEdge;
  readonly from: Box;
  readonly to: Box;
  head: Point[];
  /** 1 if the head ends going right, -1 if going left. */
  heading: number;
  tail: Point[];
  between?: Point[] | undefined;
  label?: Point | undefined;
}

/** Routes that keep clear of nodes and labels. An edge with an end that has no box is left out. */
export function routeEdges(edges: Iterable<GraphEdge>, boxes: ReadonlyMap<NodeId, Box>): Map<string, Route> {
  const plans = new Map<GraphEdge, Plan>();
  const incoming = new Map<NodeId, GraphEdge[]>();
  for (const edge of edges) {
    const [from, to] = [boxes.get(edge.from), boxes.get(edge.to)];
    if (!from || !to) continue;
    plans.set(edge, newPlan(edge, from, to));
    if (!incoming.get(edge.to)?.push(edge)) incoming.set(edge.to, [edge]);
  }

  const solids = [...boxes.values()];
  const isFree = (area: Box): boolean => !solids.some((box) => overlap(box, area));
  const floors = new Map<NodeId, number>();
  for (const [id, arriving] of incoming) {
    const box = boxes.get(id)!;
    let approach = approachOf(arriving);
    // The extra width is for the edges to get in.
    if (!isFree(approachBox(box, approach, 3 * CLEARANCE))) approach = approachOf(arriving, false);
    enter(box, approach, (edge) => plans.get(edge)!);
    const area = approachBox(box, approach, 0);
    solids.push(area);
    floors.set(id, bottom(area));
  }

  for (const plan of plans.values()) {
    if (!leavesBelow(plan.edge)) continue;
    if (plan.edge.kind !== 'alternate' || !dropStraight(plan, solids))
      leaveBelow(plan, floors.get(plan.edge.from) ?? -Infinity, isFree);
    if (plan.label) solids.push(labelBox(plan.edge, plan.label));
  }

  const obstacles = solids.map((box) => grow(box, CLEARANCE)).sort((a, b) => a.y - b.y);
  const tracks = createTracks();
  for (const plan of plans.values()) {
    const [start, end] = [plan.head.at(-1)!, plan.tail[0]!];
    if (plan.heading === 1 && start.x <= end.x) plan.between ??= glide(obstacles, start, end);
    if (plan.between) tracks.add(plan.edge, plan.between);
  }
  for (const plan of plans.values()) {
    if (plan.between) continue;
    const [start, end] = [plan.head.at(-1)!, plan.tail[0]!];
    const square =
      corridor(obstacles, start, plan.heading, end, (a, b) => tracks.isTaken(plan.edge, a, b)) ??
      probe(obstacles, start, end);
    plan.between = square ? soften(obstacles, square) : straightOn(plan);
    tracks.add(plan.edge, plan.between);
  }

  const routes = new Map<string, Route>();
  for (const { edge, head, between, tail, label } of plans.values()) {
    const route = stroke([...head, ...between!, ...tail], label ?? tail[0]!);
    const homeless = !label && labelSize(edge).width > 0;
    routes.set(edge.id, homeless ? { ...route, label: spotOnLine(edge, route.points, solids) } : route);
  }
  return routes;
}

/** A route that looks at nothing but its own two nodes. */
export function plainRoute(edge: GraphEdge, from: Box, to: Box): Route {
  const plan = newPlan(edge, from, to);
  enter(to, approachOf([edge]), () => plan);
  if (leavesBelow(edge)) leaveBelow(plan, -Infinity, () => true);
  const between = straightOn(plan);
  return stroke([...plan.head, ...between, ...plan.tail], plan.label ?? plan.tail[0]!);
}

function newPlan(edge: GraphEdge, from: Box, to: Box): Plan {
  const y = middle(from);
  const head = [0, CLEARANCE].map((out) => ({ x: right(from) + out, y }));
  return { edge, from, to, head, heading: 1, tail: [] };
}

function approachBox(box: Box, { width, height }: Approach, extra: number): Box {
  return { x: box.x - width - extra, y: middle(box) - height / 2, width: width + extra, height };
}

function labelBox(edge: GraphEdge, { x, y }: Point): Box {
  const { width, height } = labelSize(edge);
  return { x: x - width / 2, y: y - height / 2, width, height };
}

/** Gives each edge into a node its lane, in the order they come from, so that they do not cross. */
function enter(box: Box, approach: Approach, planOf: (edge: GraphEdge) => Plan): void {
  const origin = ({ edges: [edge] }: Approach['lanes'][number]): number => {
    const { from } = planOf(edge!);
    return middle(from) + (leavesBelow(edge!) ? from.height : 0) + (right(from) > box.x ? 1 : 0);
  };
  const radius = box.height / 2;
  let top = -approach.height / 2;
  for (const lane of approach.lanes.sort((a, b) => origin(a) - origin(b))) {
    const offset = top + lane.height / 2;
    top += lane.height;
    const port = offset * approach.squeeze;
    const [y, portY] = [middle(box) + offset, middle(box) + port];
    for (const edge of lane.edges) {
      // An exchange has round ends, so a port off its middle lies further in.
      const inset = edge.to.startsWith('exchange:') ? radius - Math.sqrt(Math.max(0, radius ** 2 - port ** 2)) : 0;
      const plan = planOf(edge);
      plan.tail = [
        { x: box.x - approach.width - CLEARANCE, y },
        { x: box.x - approach.funnel, y },
        { x: box.x - ARROW_RUN, y: portY },
        { x: box.x + inset, y: portY },
      ];
      if (lane.width > 0) plan.label = { x: box.x - approach.funnel - lane.width / 2, y };
    }
  }
}

/** Straight down or up from the middle of a node and round one corner, with the label on the upright. */
function dropStraight(plan: Plan, solids: readonly Box[]): boolean {
  const { edge, from } = plan;
  const end = plan.tail[0]!;
  const start = { x: from.x + from.width / 2, y: end.y > middle(from) ? bottom(from) : from.y };
  const corner = { x: start.x, y: end.y };
  const label = { x: start.x, y: (start.y + end.y) / 2 };
  const needs = [boxBetween(start, corner), boxBetween(corner, end), grow(labelBox(edge, label), 2)];
  if (end.x < start.x || distance(start, corner) < 2 * LABEL_HEIGHT) return false;
  if (solids.some((box) => needs.some((area) => overlap(box, area)))) return false;
  Object.assign(plan, { head: [start, corner], between: [corner, end], label });
  return true;
}

/** Out of the bottom and along underneath the node, where the label goes. With no room there, out of the right side. */
function leaveBelow(plan: Plan, floor: number, isFree: (area: Box) => boolean): void {
  const { edge, from } = plan;
  const length = underpassLength(edge);
  const heading = plan.tail[0]!.x < from.x + UNDERPASS_INSET ? -1 : 1;
  const x = heading === 1 ? from.x + UNDERPASS_INSET : right(from) - UNDERPASS_INSET;
  const y = Math.max(floor, bottom(from)) + UNDERPASS_DROP;
  const end = { x: x + heading * length, y };
  const label = { x: x + heading * (length / 2 + CLEARANCE), y };
  if (isFree(grow(labelBox(edge, label), CLEARANCE)))
    Object.assign(plan, { head: [{ x, y: bottom(from) }, { x, y }, end], heading, label });
  else plan.head = plan.head.map((point) => ({ x: point.x, y: point.y + ARROW_RUN }));
}

/** One S if the edge goes forwards, and round underneath if not. */
function straightOn({ head, heading, tail, from, to }: Plan): Point[] {
  const [start, end] = [head.at(-1)!, tail[0]!];
  if (heading === 1 && start.x <= end.x) return [start, end];
  if (heading === 1 && right(from) <= to.x) {
    // The nodes are too close for the fixed pieces, which would double back.
    head.length = 1;
    tail.splice(0, tail.length - 1);
    return [];
  }
  const [out, back] = [start.x + heading * ARROW_RUN, end.x - ARROW_RUN];
  const y = Math.max(heading === 1 ? bottom(from) + UNDERPASS_DROP : start.y, bottom(to) + UNDERPASS_DROP);
  return [start, { x: out, y: start.y }, { x: out, y }, { x: back, y }, { x: back, y: end.y }, end];
}

/** For a label with no room in its usual place: the free spot on the line that is nearest the destination. */
function spotOnLine(edge: GraphEdge, points: readonly Point[], solids: Box[]): Point {
  const spots: Point[] = [];
  for (let index = points.length - 1; index > 0; index--) {
    const [a, b] = [points[index]!, points[index - 1]!];
    for (let along = 0; along < distance(a, b); along += ARROW_RUN) spots.push(towards(a, b, along));
  }
  const centre = spots[spots.length >> 1] ?? points[0]!;
  const beside = [-1, 1, -2, 2, -3, 3].map((rows) => ({ x: centre.x, y: centre.y + rows * 2 * LABEL_HEIGHT }));
  const fits = (spot: Point): boolean => {
    const area = grow(labelBox(edge, spot), 2);
    return !solids.some((box) => overlap(box, area));
  };
  const spot = [...spots, ...beside].find(fits) ?? centre;
  solids.push(labelBox(edge, spot));
  return spot;
}
