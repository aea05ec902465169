import fc from 'fast-check';

const joined = (...words: string[]) =>
  fc.array(fc.constantFrom(...words), { maxLength: 5 }).map((list) => list.join('.'));

export const routingKey = joined('a', 'b', 'a', 'b', 'A', '', '*', 'é', '__proto__');
export const topicPattern = joined('a', 'b', '*', '#', '*', '#', '', 'a*', '__proto__');

export const headerTable = fc
  .array(
    fc.tuple(
      fc.constantFrom('city', 'kind', 'x-tier', 'toString', '__proto__'),
      fc.constantFrom(5, '5', 'x', true, null, ['x']),
    ),
    { maxLength: 4 },
  )
  .map((entries) => Object.fromEntries(entries));

const exchangeNames = ['x0', 'x1', 'x2', 'x3'];
const queueNames = ['q0', 'q1', 'q2', 'x0'];

const exchange = (name: string) =>
  fc.record({
    name: fc.constant(name),
    type: fc.constantFrom('direct', 'fanout', 'topic', 'headers'),
    internal: fc.constantFrom(false, false, false, true),
    arguments: fc.constantFrom(
      {},
      {},
      ...[...exchangeNames, '', 'missing'].map((other) => ({ 'alternate-exchange': other })),
    ),
  });

const binding = fc.record({
  source: fc.constantFrom(...exchangeNames),
  destination: fc.constantFrom(...exchangeNames, ...queueNames),
  destination_type: fc.constantFrom('queue', 'exchange'),
  routing_key: topicPattern,
  arguments: headerTable,
});

/** Four exchanges and four queues, bound in any way, some bindings to nothing. */
export const topologyFile = fc.record({
  exchanges: fc.tuple(...exchangeNames.map(exchange)),
  queues: fc.constant(queueNames.map((name) => ({ name }))),
  bindings: fc.array(binding, { maxLength: 20, size: 'max' }),
});
