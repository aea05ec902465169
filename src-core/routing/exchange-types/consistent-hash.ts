import type { Binding } from '../../scenario/model.ts';
import type { ExchangeType } from './exchange-type.ts';

/** The whole number that a binding key spells, or undefined. */
export function weightIn(key: string): number | undefined {
  return /^\+?\d+$/.test(key) ? Number(key) : undefined;
}

/** The number in each binding's key. It is 0 where the key is no number, and for a destination's second binding. */
export function hashWeights(bindings: readonly Binding[]): number[] {
  const seen = new Set<string>();
  return bindings.map(({ routing_key, destination, destination_type }) => {
    const target = `${destination_type}:${destination}`;
    const weight = weightIn(routing_key);
    if (weight === undefined || seen.has(target)) return 0;
    seen.add(target);
    return weight;
  });
}

export const consistentHash: ExchangeType = {
  name: 'x-consistent-hash',
  bindsBy: 'weight',
  rule: 'hashes each message to one binding, with chances in proportion to the weights',
  joinsKeys: true,
};
