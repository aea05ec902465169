import { expect, test } from 'vitest';
import { plainText } from '../explain/sentence.ts';
import { loadScenario } from '../scenario/load.ts';
import { changesBetween } from './merge-changes.ts';

const scenarioOf = (queues) => loadScenario({ queues }).scenario;

test('names what is added, changed and removed, whatever the order of keys', () => {
  const { added, changed, removed } = changesBetween(
    scenarioOf([{ name: 'same', arguments: { a: 1, b: 2 } }, { name: 'altered' }, { name: 'old' }]),
    scenarioOf([{ name: 'new' }, { name: 'altered', durable: false }, { name: 'same', arguments: { b: 2, a: 1 } }]),
  );
  expect([added, changed, removed].map((sentences) => sentences.map(plainText))).toEqual([
    [expect.stringMatching(/^1 queue: .?new/)],
    [expect.stringMatching(/^1 queue: .?altered/)],
    [expect.stringMatching(/^1 queue: .?old/)],
  ]);
});
