import type { ExchangeType } from './exchange-type.ts';

export const fanout: ExchangeType = {
  name: 'fanout',
  bindsBy: 'nothing',
  rule: 'copies every message to all its bindings and ignores keys',
  joinsKeys: true,
  matcher: ({ length }) => ({
    match(_routingKey, _headers, hits) {
      for (let position = 0; position < length; position++) hits.add(position);
    },
  }),
};
