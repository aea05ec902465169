import { describe, expect, it } from 'vitest';
import { parseAllDocuments } from 'yaml';
import { kubernetes } from './kubernetes.ts';
import { exported } from './testing/exported.ts';
import { AWKWARD_NAMES, awkwardFile, inHosts, shopFile } from './testing/scenarios.ts';

function resourcesOf(file, version = '1.1') {
  const documents = parseAllDocuments(exported(kubernetes, file).text, { version });
  expect(documents.flatMap(({ errors }) => errors)).toEqual([]);
  return documents.map((document) => document.toJS());
}

describe('kubernetes', () => {
  it('writes the operator’s fields', () => {
    const resources = resourcesOf({
      vhosts: [{ name: 'shop', default_queue_type: 'quorum', tags: ['live'] }],
      ...inHosts({ shop: shopFile }),
    });
    const expectSpec = (kind, name, spec) =>
      expect(resources).toContainEqual({
        apiVersion: 'rabbitmq.com/v1beta1',
        kind,
        metadata: { name },
        spec: { ...spec, rabbitmqClusterReference: { name: 'rabbitmq' } },
      });
    const common = { vhost: 'shop', durable: true, autoDelete: false };
    expectSpec('Vhost', 'shop', { name: 'shop', defaultQueueType: 'quorum', tags: ['live'] });
    expectSpec('Exchange', 'shop-dlx', { name: 'dlx', type: 'fanout', ...common });
    expectSpec('Queue', 'shop-billing', { ...shopFile.queues[0], type: 'quorum', ...common });
    expectSpec('Policy', 'shop-retry', { ...shopFile.policies[0], vhost: 'shop', applyTo: 'all', priority: 0 });
    expectSpec('Binding', 'shop-regions-to-tier-text', {
      vhost: 'shop',
      source: 'regions',
      destination: 'tier-text',
      destinationType: 'queue',
      routingKey: '',
      arguments: { tier: '5' },
    });
  });

  it.each(['1.1', '1.2'])('keeps awkward names as text in YAML %s', (version) => {
    const specs = (kind) => resourcesOf(awkwardFile, version).flatMap((each) => (each.kind === kind ? each.spec : []));
    expect(specs('Queue').map(({ name }) => name)).toEqual(AWKWARD_NAMES);
    expect(specs('Binding').flatMap((spec) => Object.entries(spec.arguments ?? {}))).toEqual(
      AWKWARD_NAMES.map((name) => [name, name]),
    );
  });

  it('gives each resource a valid name of its own', () => {
    const resources = resourcesOf(inHosts({ '/': awkwardFile, 注文: awkwardFile, '-': awkwardFile }));
    expect(new Set(resources.map(({ kind, metadata }) => `${kind}/${metadata.name}`)).size).toBe(resources.length);
    for (const { metadata } of resources) expect(metadata.name).toMatch(/^[a-z]([a-z0-9-]{0,61}[a-z0-9])?$/);
  });

  it('keeps the name of a resource whose settings change', () => {
    const nameWith = (ttl) =>
      resourcesOf({ queues: [{ name: '注文', arguments: { 'x-message-ttl': ttl } }] })[0].metadata.name;
    expect(nameWith(1000)).toBe(nameWith(2000));
  });

  it('gives conditions in any order one resource, of one name', () => {
    const namesOf = (...tables) => {
      const bindings = tables.map((table) => ({ source: 'amq.match', destination: 'é', arguments: table }));
      return resourcesOf({ queues: [{ name: 'é' }], bindings }).map(({ metadata }) => metadata.name);
    };
    expect(namesOf({ b: 2, a: 1 }, { a: 1, b: 2 })).toEqual(namesOf({ a: 1, b: 2 }));
  });

  it('declares neither a built-in exchange nor a binding twice', () => {
    const binding = { source: 'amq.topic', destination: 'q' };
    const file = { exchanges: [{ name: 'amq.topic' }], queues: [{ name: 'q' }], bindings: [binding, binding] };
    expect(resourcesOf(file).map(({ kind }) => kind)).toEqual(['Queue', 'Binding']);
    expect(exported(kubernetes, file).omitted).toBe('');
  });
});
