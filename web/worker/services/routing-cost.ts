import {
  routeWorkload,
  routingWorkload,
  type CostType,
  type Workload,
} from '../../../src-core/lessons/routing-cost.ts';

const ROUND_MS = 30;
const ROUNDS = 4;

function round(workload: Workload): number {
  const start = performance.now();
  let routed = 0;
  do {
    routeWorkload(workload);
    routed += workload.messages.length;
  } while (performance.now() - start < ROUND_MS);
  return (1000 * routed) / (performance.now() - start);
}

/** The best round counts: the first warms the code up, and any may be interrupted. */
export function routesPerSecond(type: CostType, bindings: number): number {
  const workload = routingWorkload(type, bindings);
  return Math.max(...Array.from({ length: ROUNDS }, () => round(workload)));
}
