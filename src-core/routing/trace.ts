import type { Message } from '../scenario/model.ts';
import { toEnvelope, type Envelope } from './envelope.ts';
import { routingType } from './exchange-types/index.ts';
import type { Refusal, Router } from './router.ts';

/** What one exchange did with a message. */
export interface Hop {
  readonly exchange: string;
  /** How many exchanges the message passed before this one. */
  readonly depth: number;
  /** Indexes in `topology.bindings`. The default exchange has none: it reaches the queues that the keys name. */
  readonly matched: readonly number[];
  /** The alternate exchange, when the message went there. */
  readonly alternate: string | undefined;
  readonly simulated: boolean;
}

/** A routing decision in full, with the exchanges in the order that the message reached them. */
export interface Trace {
  readonly refusal: Refusal | undefined;
  readonly envelope: Envelope;
  readonly hops: readonly Hop[];
  readonly queues: readonly string[];
}

export type Address = Pick<Message, 'exchange' | 'routing_key' | 'headers'>;

export function tracePublish(router: Router, { exchange, routing_key, headers }: Address): Trace {
  const refusal = router.refusal(exchange, headers);
  if (refusal) return { refusal, envelope: { keys: [routing_key], headers }, hops: [], queues: [] };
  return traceDelivery(router, exchange, toEnvelope(routing_key, headers)!);
}

/** Like `tracePublish`, for a message already inside the broker. */
export function traceDelivery(router: Router, start: string, envelope: Envelope): Trace {
  const hops: Hop[] = [];
  const depths = new Map([[start, 0]]);
  const queues = router.deliver(start, envelope, {
    decided(exchange, matched, alternate) {
      const depth = depths.get(exchange.name)!;
      hops.push({ exchange: exchange.name, depth, matched, alternate, simulated: routingType(exchange) !== undefined });
      const reach = (name: string): unknown => depths.has(name) || depths.set(name, depth + 1);
      if (alternate !== undefined) reach(alternate);
      for (const index of matched) {
        const { destination, destination_type } = router.topology.bindings[index]!;
        if (destination_type === 'exchange') reach(destination);
      }
    },
  });
  return { refusal: undefined, envelope, hops, queues };
}
