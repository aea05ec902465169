import { seededRandom } from './random.ts';

export interface DefinitionsFile {
  readonly exchanges: { name: string; vhost: string; type: string; durable: boolean }[];
  readonly queues: { name: string; vhost: string; durable: boolean; arguments: Record<string, string> }[];
  readonly bindings: {
    source: string;
    vhost: string;
    destination: string;
    destination_type: 'queue' | 'exchange';
    routing_key: string;
  }[];
}

export type HostShape = 'spread-out' | 'hub-heavy';
export const HOST_SHAPES: readonly HostShape[] = ['spread-out', 'hub-heavy'];

const AREAS = ['orders', 'billing', 'stock', 'users', 'search', 'mail', 'audit', 'shipping'];
const EVENTS = ['created', 'updated', 'deleted', 'failed', '*', '#'];

/**
 * A definitions file of `nodes` exchanges and queues (at least 10) and half as many bindings again, all different.
 * Spread-out: one node in five is an exchange, bound to queues and exchanges near it in the list.
 * Hub-heavy: one in 500 is, the first few have most of the queues, and a queue's further bindings go to any of them.
 * The first exchange is `orders.0`, a topic exchange that routes `orders.created` to the first queue.
 */
export function largeDefinitions(shape: HostShape, nodes: number, seed = 1): DefinitionsFile {
  const random = seededRandom(seed);
  const area = (index: number): string => AREAS[index % AREAS.length]!;

  const count = Math.max(2, Math.round(nodes / (shape === 'spread-out' ? 5 : 500)));
  const exchanges = Array.from({ length: count }, (_, index) => ({
    name: `${area(index)}.${index}`,
    vhost: '/',
    type: index % 4 === 3 ? 'direct' : 'topic',
    durable: true,
  }));
  const hub = (): number => Math.floor(random.fraction() ** 3 * count);
  const near = (index: number): number => Math.min(count - 1, index + random.below(4));
  const homes = Array.from({ length: nodes - count }, (_, index) =>
    shape === 'hub-heavy' && index > 0 ? hub() : Math.floor((index * count) / (nodes - count)),
  );
  const queues = homes.map((home, index) => ({
    name: `${area(home)}.worker-${index}`,
    vhost: '/',
    durable: true,
    arguments: {},
  }));

  const bindings = new Map<string, DefinitionsFile['bindings'][number]>();
  const bind = (from: number, destination_type: 'queue' | 'exchange', destination: string, key?: string): void => {
    const { name: source, type } = exchanges[from]!;
    const routing_key = key ?? `${area(random.below(AREAS.length))}.${EVENTS[random.below(type === 'topic' ? 6 : 4)]}`;
    bindings.set(`${source} ${destination} ${routing_key}`, {
      source,
      vhost: '/',
      destination,
      destination_type,
      routing_key,
    });
  };
  queues.forEach(({ name }, index) => bind(homes[index]!, 'queue', name, index === 0 ? 'orders.*' : undefined));
  while (bindings.size < Math.round(1.5 * nodes)) {
    const index = random.below(queues.length);
    const [home, roll] = [homes[index]!, random.fraction()];
    const other = shape === 'spread-out' ? near(home) : hub();
    if (shape === 'spread-out' && roll < 0.1 && other !== home) bind(home, 'exchange', exchanges[other]!.name);
    else bind(roll < 0.6 ? other : home, 'queue', queues[index]!.name);
  }
  return { exchanges, queues, bindings: [...bindings.values()] };
}
