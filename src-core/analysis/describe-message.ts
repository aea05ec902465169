import { nameList, say, type Sentence } from '../explain/sentence.ts';
import type { Address } from '../routing/trace.ts';
import { DEFAULT_EXCHANGE } from '../scenario/built-ins.ts';

/** Completes "a message with ...". */
export function describeMessage({ routing_key, headers }: Pick<Address, 'routing_key' | 'headers'>): Sentence {
  const key = routing_key === '' ? say`the empty key` : say`the key ${routing_key}`;
  const pairs = Object.entries(headers).map(([name, value]) => `${name}=${JSON.stringify(value)}`);
  if (pairs.length === 0) return key;
  return pairs.length === 1 ? say`${key} and the header ${pairs[0]!}` : say`${key} and the headers ${nameList(pairs)}`;
}

export function describeExchange(name: string): Sentence {
  return name === DEFAULT_EXCHANGE ? say`the default exchange` : say`${name}`;
}

export function describeQueues(names: readonly string[]): Sentence {
  return names.length === 0 ? say`no queue` : nameList(names);
}
