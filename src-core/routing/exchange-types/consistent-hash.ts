import { hashText } from '../../scenario/hash.ts';
import type { Binding } from '../../scenario/model.ts';
import { field, textField } from '../../scenario/table.ts';
import type { ExchangeType } from './exchange-type.ts';

/** The number in each binding's key. It is 0 where the key is no number, and for a destination's second binding. */
export function hashWeights(bindings: readonly Binding[]): number[] {
  const seen = new Set<string>();
  return bindings.map(({ routing_key, destination, destination_type }) => {
    const target = `${destination_type}:${destination}`;
    if (!/^\d+$/.test(routing_key) || seen.has(target)) return 0;
    seen.add(target);
    return Number(routing_key);
  });
}

export const consistentHash: ExchangeType = {
  name: 'x-consistent-hash',
  bindsBy: 'weight',
  rule: 'hashes each message to one binding, with chances in proportion to the weights',
  joinsKeys: true,
  matcher(bindings, exchange) {
    const weights = hashWeights(bindings);
    const header = textField(exchange.arguments, 'hash-header');
    return {
      // Weighted rendezvous hashing: a key stays with its queue when other queues come and go.
      match(routingKey, headers, hits) {
        const hashed = header === undefined ? routingKey : JSON.stringify(field(headers, header) ?? null);
        let winner = -1;
        let best = 0;
        bindings.forEach(({ destination }, position) => {
          const draw = (hashText(`${destination}\0${hashed}`) + 0.5) / 2 ** 32;
          const score = -weights[position]! / Math.log(draw);
          if (score > best) [winner, best] = [position, score];
        });
        if (winner >= 0) hits.add(winner);
      },
    };
  },
};
