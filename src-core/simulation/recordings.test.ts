import { describe, expect, test } from 'vitest';
import { hostOf } from '../testing/hosts.ts';
import { recordingKinds, recordings } from '../testing/recordings.ts';
import { runScenario } from './run.ts';

describe.each(recordingKinds)('does what RabbitMQ did: %s', (kind) => {
  test.each(recordings(kind))('$name', ({ scenario, expected }) => {
    const result = runScenario(hostOf(scenario), 0);
    expect(result).toMatchObject(expected);
    for (const map of ['publishes', 'deliveries', 'queues'] as const)
      expect(Object.keys(result[map]).sort()).toEqual(Object.keys(expected[map]).sort());
  });
});
