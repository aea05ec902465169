import type { Exchange } from '../../scenario/model.ts';
import { textField } from '../../scenario/table.ts';
import { consistentHash } from './consistent-hash.ts';
import { direct } from './direct.ts';
import type { ExchangeType } from './exchange-type.ts';
import { fanout } from './fanout.ts';
import { headers } from './headers.ts';
import { topic } from './topic.ts';

export const EXCHANGE_TYPES: readonly ExchangeType[] = [direct, fanout, topic, headers, consistentHash];

/** Holds a message for its `x-delay` header, then routes as its `x-delayed-type`. */
export const DELAYED_TYPE = 'x-delayed-message';

/** The type whose rules the exchange routes by, or undefined when Warren does not simulate it. */
export function routingType(exchange: Exchange): ExchangeType | undefined {
  const name = exchange.type === DELAYED_TYPE ? textField(exchange.arguments, 'x-delayed-type') : exchange.type;
  return EXCHANGE_TYPES.find((type) => type.name === name);
}
