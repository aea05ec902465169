import { expect, test } from 'vitest';
import { hostOf } from '../testing/hosts.ts';
import { buildGraph } from './graph.ts';
import { createSearch } from './search.ts';

const search = createSearch(
  buildGraph(
    hostOf({
      exchanges: [{ name: 'shop', type: 'topic' }],
      queues: ['reorder', 'eu.order.new', 'orders-archive', 'orders', 'Order'].map((name) => ({ name })),
      bindings: ['order', 'eu.*'].map((routing_key) => ({
        source: 'shop',
        destination: 'orders',
        destination_type: 'queue',
        routing_key,
      })),
      notes: [{ name: 'n1', text: 'Ask billing first' }],
    }),
    [],
  ),
);
const found = (query, limit?) => search(query, limit).hits.map(({ text }) => text);

test('whole matches come first, then starts, starts of words and the rest', () => {
  expect(found('ORDER')).toEqual(['Order', 'order', 'orders', 'orders-archive', 'eu.order.new', 'reorder']);
});

test('a limit keeps the best and counts the rest', () => {
  expect(found('order', 3)).toEqual(['Order', 'order', 'orders']);
  expect(search('order', 3).total).toBe(6);
});

test('a key is plain text and leads to its binding', () => {
  expect(search('.*').hits).toMatchObject([{ kind: 'binding', binding: 1, edge: { to: 'queue:orders' } }]);
});

test('words match in any order', () => expect(found(' new  eu')).toEqual(['eu.order.new']));
test('a note is found by its text', () => expect(search('billing').hits).toMatchObject([{ node: { id: 'note:n1' } }]));
