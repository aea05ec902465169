// The fixed pieces of an edge: how it leaves its source and how it enters its destination.
import type { GraphEdge } from '../graph/graph.ts';
import { groupBy } from '../scenario/group-by.ts';
import { parseNodeId, type NodeId, type Point } from '../scenario/model.ts';
import { bottom, boxBetween, grow, middle, right } from './boxes.ts';
import {
  approachOf,
  ARROW_RUN,
  leavesBelow,
  UNDERPASS_DROP,
  UNDERPASS_INSET,
  underpassLength,
  WIDEST_PORTS,
} from './lanes.ts';
import type { Approach, Lane } from './lanes.ts';
import { createRoom } from './room.ts';
import type { Box } from './route.ts';
import { LABEL_HEIGHT, labelSize } from './sizes.ts';
import { distance } from './stroke.ts';

/** How close an edge may pass to a node or a label. */
export const CLEARANCE = 6;

/** An edge on its way to a route: the fixed pieces at both ends, and the line between once it is found. */
export interface Plan {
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

export function newPlan(edge: GraphEdge, from: Box, to: Box): Plan {
  const y = middle(from);
  const head = [0, CLEARANCE].map((out) => ({ x: right(from) + out, y }));
  return { edge, from, to, head, heading: 1, tail: [] };
}

/** Returns the room taken by labels and lanes. */
export function planEnds(plans: ReadonlyMap<GraphEdge, Plan>, nodes: readonly Box[]): Box[] {
  const taken = new Map<NodeId | Plan, Box>();
  // No label may stand where edges come out of a node or go into its lanes either.
  const room = createRoom(nodes);
  for (const from of new Set([...plans.values()].map((plan) => plan.from)))
    room.take({ x: right(from), y: middle(from), width: 2 * CLEARANCE, height: 0 });

  for (const [id, arriving] of groupBy(plans.keys(), ({ to }) => to)) {
    const box = plans.get(arriving[0]!)!.to;
    let approach = approachOf(arriving);
    if (!room.isFree(wayIn(approachBox(box, approach)))) approach = approachOf(arriving, false);
    enter(box, approach, (edge) => plans.get(edge)!);
    taken.set(id, approachBox(box, approach));
    room.take(wayIn(taken.get(id)!));
  }

  const level = groupBy(
    [...plans.values()].filter(({ edge }) => !leavesBelow(edge)),
    ({ edge }) => edge.from,
  );
  for (const [only, second] of level.values()) if (!second) leaveLevel(only!);

  const claims = new Map<Plan, Box[]>();
  const claim = (plan: Plan): void => {
    if (!plan.label) return;
    const [start, corner, end] = [plan.head[0]!, plan.head[1]!, (plan.between ?? plan.head).at(-1)!];
    taken.set(plan, labelBox(plan.edge, plan.label));
    claims.set(plan, [taken.get(plan)!, boxBetween(start, corner), grow(boxBetween(corner, end), CLEARANCE)]);
    claims.get(plan)!.forEach(room.take);
  };
  const below = [...plans.values()].filter(({ edge }) => leavesBelow(edge));
  for (const plan of below) {
    leaveBelow(plan, bottom(taken.get(plan.edge.from) ?? plan.from), room.isFree);
    claim(plan);
  }
  // A straight drop is long, so it gets only the room that is left over.
  for (const plan of below)
    if (plan.edge.kind === 'alternate' && dropStraight(plan, (area) => room.isFree(area, claims.get(plan))))
      claim(plan);
  return [...taken.values()];
}

function wayIn(lanes: Box): Box {
  return { ...lanes, x: lanes.x - 2 * CLEARANCE, width: lanes.width + 2 * CLEARANCE };
}

function approachBox(box: Box, { width, height }: Approach): Box {
  return { x: box.x - width, y: middle(box) - height / 2, width, height };
}

export function labelBox(edge: GraphEdge, { x, y }: Point): Box {
  const { width, height } = labelSize(edge);
  return { x: x - width / 2, y: y - height / 2, width, height };
}

/** Gives each edge into a node its lane, in the order they come from, so that they do not cross. */
export function enter(box: Box, approach: Approach, planOf: (edge: GraphEdge) => Plan): void {
  const origin = ({ edges: [edge] }: Lane): number => {
    const { from } = planOf(edge!);
    const y = middle(from) + (leavesBelow(edge!) ? from.height : 0);
    // An edge that comes back takes an outer lane, on the side that it comes round by.
    return right(from) <= box.x || y < box.y - box.height ? y : y + (y > middle(box) ? 1e9 : -1e9);
  };
  let top = -approach.height / 2;
  for (const lane of approach.lanes.sort((a, b) => origin(a) - origin(b))) {
    const offset = top + lane.height / 2;
    top += lane.height;
    const port = offset * approach.squeeze;
    const [y, portY] = [middle(box) + offset, middle(box) + port];
    for (const edge of lane.edges) {
      const plan = planOf(edge);
      plan.tail = [
        { x: box.x - approach.width - CLEARANCE, y },
        { x: box.x - approach.funnel, y },
        { x: box.x - ARROW_RUN, y: portY },
        { x: box.x + inset(edge.to, box, portY), y: portY },
      ];
      if (lane.width > 0) plan.label = { x: box.x - approach.funnel - lane.width / 2, y };
    }
  }
}

/** Straight down or up from the middle of a node and round one corner, with the label on the upright. */
function dropStraight(plan: Plan, isFree: (area: Box) => boolean): boolean {
  const { edge, from } = plan;
  const end = plan.tail[0]!;
  const start = { x: from.x + from.width / 2, y: end.y > middle(from) ? bottom(from) : from.y };
  const corner = { x: start.x, y: end.y };
  const label = { x: start.x, y: (start.y + end.y) / 2 };
  const needs = [
    boxBetween(start, corner),
    boxBetween(corner, { x: end.x - CLEARANCE, y: end.y }),
    grow(labelBox(edge, label), 2),
  ];
  if (end.x - CLEARANCE < start.x || distance(start, corner) < 2 * LABEL_HEIGHT) return false;
  if (!needs.every((area) => isFree(area))) return false;
  Object.assign(plan, { head: [start, corner], between: [corner, end], label });
  return true;
}

/** Out of the bottom and along underneath the node, where the label goes. With no room there, out of the right side. */
export function leaveBelow(plan: Plan, floor: number, isFree: (area: Box) => boolean): void {
  const { edge, from } = plan;
  const length = underpassLength(edge);
  const heading = plan.tail[0]!.x < from.x + UNDERPASS_INSET ? -1 : 1;
  const x = heading === 1 ? from.x + UNDERPASS_INSET : right(from) - UNDERPASS_INSET;
  const y = Math.max(floor, bottom(from)) + UNDERPASS_DROP;
  const end = { x: x + heading * length, y };
  const label = { x: x + heading * (length / 2 + CLEARANCE), y };
  const needs = [
    labelBox(edge, label),
    boxBetween({ x, y: bottom(from) }, { x, y }),
    grow(boxBetween(end, end), CLEARANCE),
  ];
  if (needs.every((area) => isFree(area)))
    Object.assign(plan, { head: [{ x, y: bottom(from) }, { x, y }, end], heading, label });
  else leaveRight(plan, middle(from) + ARROW_RUN);
}

/** Moves the start of a nearly level edge along its source's side, to spare it a kink. */
function leaveLevel(plan: Plan): void {
  const { x, y } = plan.tail[0]!;
  if (x >= right(plan.from) && Math.abs(y - middle(plan.from)) <= WIDEST_PORTS / 2) leaveRight(plan, y);
}

function leaveRight(plan: Plan, y: number): void {
  plan.head = [-inset(plan.edge.from, plan.from, y), CLEARANCE].map((out) => ({ x: right(plan.from) + out, y }));
}

/** An exchange has round ends, so off its middle the outline lies inside the box. */
function inset(id: NodeId, box: Box, y: number): number {
  const radius = box.height / 2;
  return parseNodeId(id).kind === 'exchange' ? radius - Math.sqrt(radius ** 2 - (y - middle(box)) ** 2) : 0;
}
