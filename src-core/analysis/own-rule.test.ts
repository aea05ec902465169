import fc from 'fast-check';
import { expect, test } from 'vitest';
import { explain } from '../explain/explain.ts';
import { plainText } from '../explain/sentence.ts';
import { toEnvelope } from '../routing/envelope.ts';
import { EXCHANGE_TYPES } from '../routing/exchange-types/index.ts';
import { Router } from '../routing/router.ts';
import { hostOf } from '../testing/hosts.ts';
import { editedHosts, SHORT_MESSAGES, smallHost } from '../testing/small-topologies.ts';
import { applyFix } from './apply-fix.ts';
import { diffHosts } from './diff/diff-hosts.ts';
import { findProblems } from './find-problems.ts';
import { waysIn } from './ways-in.ts';

// What a binding takes depends on the others and on their order, as under none of the known rules.
EXCHANGE_TYPES.push({
  name: 'x-prefix',
  rule: 'picks the first binding whose key starts the routing key',
  matcher: (bindings) => ({
    match(key, _headers, hits) {
      const first = bindings.findIndex(({ routing_key }) => key.startsWith(routing_key));
      if (first >= 0) hits.add(first);
    },
  }),
});

const prefixes = (...keys) =>
  hostOf({
    exchanges: [{ name: 'x', type: 'x-prefix' }],
    queues: keys.map((name) => ({ name })),
    bindings: keys.map((key) => ({ source: 'x', destination: key, routing_key: key })),
  });
const withOwnRule = (host) => ({
  ...host,
  exchanges: host.exchanges.map((each) => (each.type === 'topic' ? { ...each, type: 'x-prefix' } : each)),
});

function outcomes(host, exchange) {
  const router = new Router(host);
  return SHORT_MESSAGES.map(({ routing_key, headers }) => router.route(exchange, routing_key, headers).sort());
}

test('a type with a rule of its own is explained by what its matcher decided', () => {
  const { queues, exchanges } = explain(new Router(prefixes('b', 'a')), {
    exchange: 'x',
    routing_key: 'ab',
    headers: {},
  });
  expect(queues).toEqual(['a']);
  expect(plainText(exchanges[0].rule)).toContain('it picks the first binding');
  expect(exchanges[0].bindings.map(({ index, reason }) => [index, plainText(reason)])).toEqual([
    [1, 'The exchange’s rule picks this binding, with the key "a".'],
    [0, 'The exchange’s rule does not pick this binding, with the key "b".'],
  ]);
});

test('its bindings route alike only while they and their order stay the same', () => {
  expect(diffHosts(prefixes('a', 'ab'), prefixes('a', 'ab'))).toMatchObject({ changes: [], undecided: [] });
  expect(diffHosts(prefixes('a', 'ab'), prefixes('ab', 'a'))).toMatchObject({ changes: [], undecided: ['x'] });
});

test('a diff never passes over an exchange that routes differently by it', () => {
  fc.assert(
    fc.property(editedHosts, (hosts) => {
      const [before, after] = hosts.map(withOwnRule);
      const { changes, undecided } = diffHosts(before, after);
      const named = [...changes.map(({ exchange }) => exchange), ...undecided];
      for (const name of ['x0', 'x1', 'x2'].filter((each) => !named.includes(each)))
        expect(outcomes(after, name).join('|')).toBe(outcomes(before, name).join('|'));
    }),
    { numRuns: 100 },
  );
});

test('nothing false is found about it', () => {
  fc.assert(
    fc.property(smallHost.map(withOwnRule), (host) => {
      const router = new Router(host);
      const route = ({ exchange, routing_key, headers }) => router.route(exchange, routing_key, headers);
      const all = (design) => host.exchanges.flatMap(({ name }) => outcomes(design, name));
      for (const { example } of waysIn(host, 'q0').ways) expect(route(example)).toContain('q0');
      const problems = findProblems(host);
      const found = (...codes) => problems.filter(({ code }) => codes.includes(code));
      for (const { fix } of found('redundant-binding'))
        expect(all(applyFix(host, fix)).join('|')).toBe(all(host).join('|'));
      for (const { subject } of found('unreachable-queue')) expect(all(host).flat()).not.toContain(subject);
      for (const { subject, example } of found('loses-messages', 'alternate-misses', 'alternate-suppressed'))
        expect(router.deliver(subject, toEnvelope(example.routing_key, example.headers))).toEqual([]);
    }),
    { numRuns: 100 },
  );
});
