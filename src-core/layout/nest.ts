import type { Point } from '../scenario/model.ts';
import { glide, NARROWEST_CURVE } from './detours.ts';
import type { Plan } from './ends.ts';
import type { Box } from './route.ts';

type Glide = [start: Point, turn: Point, level: Point, end: Point];

const glideOf = ({ between }: Plan): Glide => between as Glide;
const drop = (plan: Plan): number => glideOf(plan)[3].y - glideOf(plan)[0].y;

/**
 * Keeps the curves that leave one node from crossing. Of two that go the same way, the one that goes further must
 * turn no later than the other, and be level again no later.
 */
export function nest(fan: readonly Plan[], obstacles: readonly Box[]): void {
  for (const way of [-1, 1]) {
    const inwards = fan.filter((plan) => drop(plan) * way > 0).sort((a, b) => (drop(b) - drop(a)) * way);
    let lastTurn = -Infinity;
    for (const plan of inwards) {
      const [start, turn, , end] = glideOf(plan);
      const later = turn.x < lastTurn && lastTurn < end.x && glide(obstacles, { x: lastTurn, y: start.y }, end);
      if (later) plan.between = [start, ...later.slice(1)];
      lastTurn = Math.max(lastTurn, glideOf(plan)[1].x);
    }
    let firstLevel = Infinity;
    for (const plan of inwards.toReversed()) {
      const [start, turn, level, end] = glideOf(plan);
      if (level.x > firstLevel && firstLevel - turn.x >= NARROWEST_CURVE)
        plan.between = [start, turn, { x: firstLevel, y: level.y }, end];
      firstLevel = glideOf(plan)[2].x;
    }
  }
}
