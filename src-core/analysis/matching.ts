import { toEnvelope } from '../routing/envelope.ts';
import { Hits } from '../routing/hits.ts';
import { exchangeMatcher } from '../routing/matchers/index.ts';
import type { Address } from '../routing/trace.ts';
import type { Binding, Exchange } from '../scenario/model.ts';

type Contents = Pick<Address, 'routing_key' | 'headers'>;

const hits = new Hits();

/** Asks the router's own matcher which of some bindings take a message, without routing it through the rest. */
export function matcherFor(exchange: Exchange, bindings: readonly Binding[]): (message: Contents) => number[] {
  const matcher = exchangeMatcher(exchange, bindings);
  return ({ routing_key, headers }) => {
    const envelope = toEnvelope(routing_key, headers);
    hits.count = 0;
    for (const key of envelope?.keys ?? []) matcher?.match(key, envelope!.headers, hits);
    return Array.from({ length: hits.count }, (_, at) => hits.positions[at]!);
  };
}

export function bindingTakes(exchange: Exchange, binding: Binding, message: Contents): boolean {
  return matcherFor(exchange, [binding])(message).length > 0;
}
