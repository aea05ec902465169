import type { ExchangeType } from './exchange-type.ts';

export const fanout: ExchangeType = {
  name: 'fanout',
  bindsBy: 'nothing',
  rule: 'copies every message to all its bindings and ignores keys',
  joinsKeys: true,
};
