import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Router } from '../routing/router.ts';
import { headerTable, routingKey, topologyFile } from '../testing/arbitraries.ts';
import { hostOf } from '../testing/hosts.ts';
import { recordings } from '../testing/recordings.ts';
import { explain } from './explain.ts';
import { plainText } from './sentence.ts';
import { whyNot } from './why-not.ts';

function explainOne(type, binding, message) {
  const host = hostOf({
    exchanges: [{ name: 'x', type }],
    queues: [{ name: 'q' }],
    bindings: [{ source: 'x', destination: 'q', ...binding }],
  });
  const [row] = explain(new Router(host), { exchange: 'x', routing_key: '', headers: {}, ...message }).exchanges[0]
    .bindings;
  return { ...row, text: [row.reason, ...row.nearMisses].map(plainText).join(' ') };
}

function comparisonMatches(comparison) {
  if (comparison.kind === 'words') return comparison.columns.every(({ fits }) => fits);
  if (comparison.kind === 'keys') return comparison.bindingKey === comparison.routingKey;
  if (comparison.kind === 'none') return true;
  const holds = comparison.rows
    .filter(({ verdict }) => verdict !== 'skipped')
    .map(({ verdict }) => verdict === 'match');
  return comparison.mode.startsWith('all') ? holds.every(Boolean) : holds.some(Boolean);
}

const address = fc.record({
  exchange: fc.constant('x0'),
  routing_key: routingKey,
  headers: fc.oneof(headerTable, fc.record({ CC: fc.array(routingKey) })),
});

test('what an explanation shows agrees with what the router decided', () => {
  fc.assert(
    fc.property(topologyFile, address, (file, message) => {
      const rows = explain(new Router(hostOf(file)), message).exchanges.flatMap(({ bindings }) => bindings);
      expect(rows.map(({ comparison }) => comparisonMatches(comparison))).toEqual(rows.map(({ matched }) => matched));
    }),
    { numRuns: 1000 },
  );
});

test('every way to a queue that was missed is closed, and starts at the exchange published to', () => {
  fc.assert(
    fc.property(topologyFile, address, (file, message) => {
      const { reached, turnings } = whyNot(new Router(hostOf(file)), message, 'q0');
      expect(
        turnings.filter(({ path, binding }) => path[0] !== 'x0' || (binding?.matched ?? false) !== reached),
      ).toEqual([]);
    }),
    { numRuns: 500 },
  );
});

test.each([
  ['mumbai.*', 'mumbai.traffic', '"*" stands for exactly one word: "traffic".'],
  ['#', 'mumbai.traffic', '"#" stands for any number of words, here two.'],
  ['bangalore.#', 'mumbai.traffic', 'The first word must be "bangalore".'],
  ['log.#.error', 'log.error.database', 'The last word must be "error".'],
  ['a.*', 'a.b.c.d', 'The key has 2 words too many: nothing in the pattern takes "c.d".'],
  ['a.*', 'a', 'The key has too few words: "*" needs exactly one.'],
  ['*', '', 'The empty key has no words'],
  ['a.b', 'a.B', 'differ only in case'],
  ['a.b', 'a.b ', '"b " has a trailing space'],
  ['order*', 'orders', 'wildcards only as whole words'],
])('the pattern %s and the key %s', (pattern, key, expected) => {
  expect(explainOne('topic', { routing_key: pattern }, { routing_key: key }).text).toContain(expected);
});

describe('the cause of a routing surprise is named', () => {
  test.each([
    ['wildcard-on-direct', 'plain character on a direct exchange'],
    ['wildcard-in-published-key', 'wildcards work only in bindings'],
    ['fanout-ignores-keys', 'a fanout exchange ignores keys'],
    ['x-condition-skipped', 'is skipped because it starts with'],
    ['string-is-not-number', 'types count'],
    ['alternate-misses-too', 'The key must be exactly'],
    ['alternate-suppressed-by-dead-end', 'even if that exchange leads nowhere'],
  ])('%s', (name, cause) => {
    const host = hostOf(recordings('surprises').find((recording) => recording.name === name).scenario);
    expect(JSON.stringify(explain(new Router(host), host.steps[0]))).toContain(cause);
  });
});

test('with thousands of bindings, matches come first and then the nearest misses', () => {
  const keys = [...Array.from({ length: 3000 }, (_, index) => `other.${index}.#`), 'order.EU.paid', 'order.*.paid'];
  const bindings = keys.map((routing_key) => ({ source: 'amq.topic', destination: 'q', routing_key }));
  const router = new Router(hostOf({ queues: [{ name: 'q' }], bindings }));
  const [shown] = explain(router, { exchange: 'amq.topic', routing_key: 'order.eu.paid', headers: {} }, 2).exchanges;
  expect(shown.total).toBe(3002);
  expect(shown.bindings.map(({ binding }) => binding.routing_key)).toEqual(['order.*.paid', 'order.EU.paid']);
});

test('a miss several hops before a queue is found', () => {
  const host = hostOf({
    exchanges: ['a', 'b', 'c'].map((name) => ({ name, type: 'topic' })),
    queues: [{ name: 'q' }],
    bindings: [
      { source: 'a', destination: 'b', destination_type: 'exchange', routing_key: '#' },
      { source: 'b', destination: 'c', destination_type: 'exchange', routing_key: 'eu.*' },
      { source: 'c', destination: 'q', routing_key: '#' },
    ],
  });
  const { turnings } = whyNot(new Router(host), { exchange: 'a', routing_key: 'us.paid', headers: {} }, 'q');
  expect(turnings).toMatchObject([{ path: ['a', 'b', 'c'], binding: { index: 1, matched: false } }]);
});
