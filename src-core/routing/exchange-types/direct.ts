import type { ExchangeType } from './exchange-type.ts';

export const direct: ExchangeType = {
  name: 'direct',
  bindsBy: 'key',
  rule: 'looks for binding keys that equal the routing key exactly',
};
