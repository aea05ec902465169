import type { GraphEdge } from '../graph/graph.ts';
import { groupBy } from '../scenario/group-by.ts';
import type { NodeId, Point } from '../scenario/model.ts';
import { bottom, grow, middle, right } from './boxes.ts';
import { corridor, glide, probe, soften } from './detours.ts';
import { CLEARANCE, enter, leaveBelow, newPlan, planEnds, type Plan } from './ends.ts';
import { approachOf, ARROW_RUN, leavesBelow, UNDERPASS_DROP } from './lanes.ts';
import { settleLabels } from './loose-labels.ts';
import { nest } from './nest.ts';
import type { Box, Route } from './route.ts';
import { labelSize } from './sizes.ts';
import { stroke } from './stroke.ts';
import { createTracks } from './tracks.ts';

/** Searching is slow, so in a drawing where more edges than this have no simple way, the rest go straight. */
const MOST_SEARCHES = 40;
/** A plain route longer than this is taken to lead into or out of a block. */
const LONG_WAY = 520;
const CURVE_WIDTH = 240;
const HALF_ROW = 52;

/** Routes that keep clear of nodes and labels. An edge with an end that has no box is left out. */
export function routeEdges(edges: Iterable<GraphEdge>, boxes: ReadonlyMap<NodeId, Box>): Map<string, Route> {
  const plans = new Map<GraphEdge, Plan>();
  for (const edge of edges) {
    const [from, to] = [boxes.get(edge.from), boxes.get(edge.to)];
    if (from && to) plans.set(edge, newPlan(edge, from, to));
  }
  const nodes = [...boxes.values()];
  const solids = [...nodes, ...planEnds(plans, nodes)];
  joinEnds([...plans.values()], obstaclesOf(solids), obstaclesOf(nodes));

  const routes = new Map<string, Route>();
  for (const { edge, head, between, tail, label } of plans.values())
    routes.set(edge.id, stroke([...head, ...between!, ...tail], label ?? tail[0]!));
  const loose = [...plans.values()].filter(({ edge, label }) => !label && labelSize(edge).width > 0);
  if (loose.length > 0)
    settleLabels(
      loose.map(({ edge }) => edge),
      routes,
      solids,
    );
  return routes;
}

function obstaclesOf(solids: readonly Box[]): Box[] {
  return solids.map((box) => grow(box, CLEARANCE)).sort((a, b) => a.y - b.y);
}

/** The simple edges go first, so that detours can keep off them. */
function joinEnds(plans: readonly Plan[], obstacles: readonly Box[], nodes: readonly Box[]): void {
  const tracks = createTracks();
  const gliding: Plan[] = [];
  for (const plan of plans) {
    const [start, end] = [plan.head.at(-1)!, plan.tail[0]!];
    if (plan.between || plan.heading !== 1 || start.x > end.x) continue;
    plan.between = glide(obstacles, start, end);
    if (plan.between?.length === 4 && !leavesBelow(plan.edge)) gliding.push(plan);
  }
  for (const fan of groupBy(gliding, ({ edge }) => edge.from).values()) nest(fan, obstacles);
  for (const { edge, between } of plans) if (between) tracks.add(edge, between);
  let searches = 0;
  for (const plan of plans) {
    if (plan.between) continue;
    const [start, end] = [plan.head.at(-1)!, plan.tail[0]!];
    const around = (boxes: readonly Box[]): Point[] | undefined => {
      const square =
        corridor(boxes, start, plan.heading, end, (a, b) => tracks.isTaken(plan.edge, a, b)) ??
        (searches++ < MOST_SEARCHES ? probe(boxes, start, end) : undefined);
      return square && soften(boxes, square);
    };
    // When hemmed in, passing under a label is better than passing through a node.
    plan.between = around(obstacles) ?? around(nodes) ?? straightOn(plan);
    tracks.add(plan.edge, plan.between);
  }
}

/** Routes that look at nothing but their own two nodes and the other edges into the same destination. */
export function plainRoutes(edges: Iterable<GraphEdge>, boxOf: (id: NodeId) => Box): Map<string, Route> {
  const routes = new Map<string, Route>();
  for (const [id, arriving] of groupBy(edges, ({ to }) => to)) {
    const plans = new Map(arriving.map((edge) => [edge, newPlan(edge, boxOf(edge.from), boxOf(id))]));
    enter(boxOf(id), approachOf(arriving), (edge) => plans.get(edge)!);
    for (const plan of plans.values()) {
      if (leavesBelow(plan.edge)) leaveBelow(plan, -Infinity, () => true);
      const between = betweenRows(plan) ?? straightOn(plan);
      routes.set(plan.edge.id, stroke([...plan.head, ...between, ...plan.tail], plan.label ?? plan.tail[0]!));
    }
  }
  return routes;
}

/** A long edge keeps to the gap beside its row, which in a block is clear all the way. */
function betweenRows({ edge, head, tail, to }: Plan): Point[] | undefined {
  const [start, end] = [head.at(-1)!, tail[0]!];
  if (end.x - start.x < LONG_WAY) return undefined;
  if (leavesBelow(edge)) return [start, { x: end.x - CURVE_WIDTH, y: start.y }, end];
  const y = Math.min(end.y, middle(to) - HALF_ROW);
  return [start, { x: start.x + CURVE_WIDTH, y }, { x: end.x - 3 * ARROW_RUN, y }, end];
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
