import { expect, it } from 'vitest';
import { COST_TYPES, routeWorkload, routingWorkload } from './routing-cost.ts';

it.each(COST_TYPES)('the %s workload has the bindings asked for, and the promised matches', (type) => {
  for (const bindings of [1, 100]) {
    const workload = routingWorkload(type, bindings);
    const { router, messages } = workload;
    expect(router.topology.bindings).toHaveLength(bindings);
    expect(routeWorkload(workload)).toBe(messages.length * (type === 'fanout' ? bindings : 1));
    const reached = messages.flatMap(({ exchange, routing_key, headers }) =>
      router.route(exchange, routing_key, headers),
    );
    expect(new Set(reached).size).toBe(bindings);
  }
});
