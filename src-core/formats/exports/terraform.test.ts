import { parse } from '@cdktn/hcl2json';
import { describe, expect, it } from 'vitest';
import { terraform } from './terraform.ts';
import { exported } from './testing/exported.ts';
import { AWKWARD_NAMES, awkwardFile, inHosts, shopFile } from './testing/scenarios.ts';

const resourcesOf = async (file) => (await parse('rabbitmq.tf', exported(terraform, file).text)).resource;

describe('terraform', () => {
  it('writes the provider’s fields, with references for the order', async () => {
    const resources = await resourcesOf({
      vhosts: [{ name: 'shop', metadata: { default_queue_type: 'quorum' } }],
      ...inHosts({ shop: shopFile }),
    });
    const vhost = '${rabbitmq_vhost.shop.name}';
    expect(resources.rabbitmq_vhost).toEqual({ shop: [{ name: 'shop', default_queue_type: 'quorum' }] });
    expect(resources.rabbitmq_exchange.shop_orders).toEqual([
      {
        name: 'orders',
        vhost,
        settings: [
          { type: 'topic', durable: true, auto_delete: false, arguments: { 'alternate-exchange': 'unrouted' } },
        ],
      },
    ]);
    expect(resources.rabbitmq_binding.shop_orders_to_regions_order_paid).toEqual([
      {
        vhost,
        source: '${rabbitmq_exchange.shop_orders.name}',
        destination: '${rabbitmq_exchange.shop_regions.name}',
        destination_type: 'exchange',
        routing_key: 'order.paid',
      },
    ]);
    expect(resources.rabbitmq_binding.shop_amq_topic_to_stray[0].source).toBe('amq.topic');
    expect(resources.rabbitmq_policy.shop_retry[0].policy).toEqual([
      { pattern: '^billing$', priority: 0, apply_to: 'all', definition: shopFile.policies[0].definition },
    ]);
  });

  it('uses arguments_json for values that are not text', async () => {
    const { rabbitmq_queue: queues, rabbitmq_binding: bindings } = await resourcesOf(shopFile);
    expect(queues.billing[0].settings[0].arguments_json).toMatch(/^\$\{jsonencode\(.*"x-delivery-limit" = 3\n/s);
    expect(queues.billing[0].settings[0]).not.toHaveProperty('arguments');
    expect(bindings.regions_to_tier_number[0].arguments_json).toMatch(/"tier" += 5\n +"rush" += true/);
    expect(bindings.regions_to_tier_text[0].arguments).toEqual({ tier: '5' });
  });

  it('keeps awkward names as text, under distinct identifiers', async () => {
    const { rabbitmq_queue: queues, rabbitmq_binding: bindings } = await resourcesOf(awkwardFile);
    // The parser gives strings back as templates, in which a literal opener is doubled.
    const asTemplate = (name) => name.replace(/[$%]\{/g, (opener) => opener[0] + opener);
    const names = Object.values(queues).map(([{ name }]) => name);
    expect(new Set(names)).toEqual(new Set(AWKWARD_NAMES.map(asTemplate)));
    expect(Object.keys(bindings)).toHaveLength(awkwardFile.bindings.length);
    for (const id of [...Object.keys(queues), ...Object.keys(bindings)]) expect(id).toMatch(/^[a-z][a-z0-9_]*$/);
  });

  it('gives a queue the same identifier when others come and go', async () => {
    const alone = await resourcesOf({ queues: [{ name: '注文' }] });
    expect(await resourcesOf({ queues: [{ name: '請求' }, { name: '注文' }] })).toMatchObject(alone);
  });

  it('lists what the provider cannot do', () => {
    const { omitted } = exported(terraform, {
      exchanges: [{ name: 'a/b', internal: true, arguments: { hops: 2 } }],
      queues: [{ name: 'me@home', owner: 'x' }, { name: 'own', exclusive: true }, { name: 'e\u0301' }],
      bindings: [
        { source: 'a/b', destination: 'me@home' },
        { source: 'a/b', destination: 'gone' },
        { source: '', destination: 'own' },
        { source: 'amq.match', destination: 'me@home', arguments: { present: null } },
      ],
      policies: [{ name: 'digits', definition: { 'dead-letter-routing-key': '42' } }],
    });
    for (const line of [
      /internal.*"a\/b"/,
      /as text.*"a\/b"/,
      /with @.*"me@home"/,
      /with \/.*"a\/b → me@home"/,
      /exclusive.*"own"/,
      /both of its ends.*"a\/b → gone"/,
      /default exchange.*own"/,
      /null condition.*"amq.match → me@home"/,
      /Unknown fields.*"owner"/,
      /policy.*"digits"/,
      /normalizes Unicode/,
    ])
      expect(omitted).toMatch(line);
  });
});
