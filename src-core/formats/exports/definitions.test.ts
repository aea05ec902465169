import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { loadScenario, readScenario } from '../../scenario/load.ts';
import { definitions } from './definitions.ts';
import { exported } from './testing/exported.ts';
import { AWKWARD_NAMES, shopFile } from './testing/scenarios.ts';

const name = fc.oneof(fc.constantFrom(...AWKWARD_NAMES, '', 'amq.topic', 'amq.x'), fc.string({ unit: 'binary' }));
const value = fc.jsonValue({ maxDepth: 2 }).map((json) => JSON.parse(JSON.stringify(json)));
const table = fc.array(fc.tuple(name, value), { maxLength: 3 }).map((entries) => Object.fromEntries(entries));
const vhost = fc.constantFrom('/', 'shop', '注文');
const rows = (required, optional) =>
  fc.array(fc.record({ ...required, ...optional, vhost, unknown: value }, { requiredKeys: Object.keys(required) }), {
    maxLength: 5,
  });
const flags = { durable: fc.boolean(), auto_delete: fc.boolean(), arguments: table };

const definitionsFile = fc.record({
  vhosts: fc.subarray([{ name: 'empty' }, { name: 'shop', metadata: { default_queue_type: 'quorum', tags: ['a'] } }]),
  exchanges: rows({ name }, { ...flags, type: name, internal: fc.boolean() }),
  queues: fc
    .tuple(
      rows({ name: name.filter(Boolean) }, { ...flags, exclusive: fc.boolean() }),
      rows({ name: fc.constant('amq.gen-a') }, flags),
    )
    .map((lists) => lists.flat()),
  bindings: rows(
    { source: name, destination: name },
    { destination_type: fc.constantFrom('queue', 'exchange'), routing_key: name, arguments: table },
  ),
  policies: rows({ name }, { pattern: name, priority: fc.integer(), 'apply-to': name, definition: table }),
});

describe('definitions', () => {
  it('gives the same topology after import, export and import', () => {
    fc.assert(
      fc.property(definitionsFile, (file) => {
        const { scenario } = readScenario(JSON.stringify(file));
        expect(readScenario(definitions.write(scenario).text).scenario).toEqual(scenario);
      }),
      { numRuns: 300 },
    );
  });

  it('writes only RabbitMQ’s sections, and always a routing key and a virtual host', () => {
    const { text, omitted } = exported(definitions, shopFile);
    const file = JSON.parse(text);
    expect(Object.keys(file)).toEqual(['vhosts', 'policies', 'exchanges', 'queues', 'bindings']);
    expect(file.queues[2]).toEqual({
      vhost: '/',
      name: 'tier-number',
      durable: true,
      auto_delete: false,
      arguments: {},
    });
    expect(file.bindings.at(-1)).toMatchObject({ vhost: '/', routing_key: '' });
    expect(omitted).toContain('no place for 1 producer, 4 consumers and 9 steps.');
  });

  it('leaves out a client’s temporary queue, whose binding would fail the import', () => {
    const { text, omitted } = exported(definitions, shopFile);
    expect(text).not.toContain('amq.gen-');
    expect(omitted).toContain('Left out, with bindings: "amq.gen-replies"');
  });

  it('says what an import refuses or changes', () => {
    const { omitted } = exported(definitions, {
      exchanges: [{ name: 'amq.topic' }, { name: 'amq.mine' }],
      queues: [{ name: 'own', exclusive: true }, { name: 'amq.gen-a' }],
      bindings: [
        { source: 'amq.match', destination: 'own', arguments: { present: null } },
        { source: 'amq.topic', destination: 'amq.gen-a' },
        { source: '', destination: 'own' },
      ],
    });
    expect(omitted.split('\n')).toEqual([
      expect.stringMatching(/skips: "amq.mine" and "amq.gen-a"\.$/),
      expect.stringMatching(/ordinary queues.*: "own"\.$/),
      expect.stringMatching(/null argument.*: "amq.match → own"\.$/),
      expect.stringMatching(/both ends.*: "amq.topic → amq.gen-a"\.$/),
    ]);
  });

  it('puts the default queue type where an import reads it', () => {
    const { scenario } = loadScenario({ original_vhost_name: 'shop', default_queue_type: 'quorum', queues: [] });
    expect(JSON.parse(definitions.write(scenario).text).vhosts[0].metadata).toEqual({ default_queue_type: 'quorum' });
  });
});
