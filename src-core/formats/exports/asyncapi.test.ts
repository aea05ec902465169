import schema from '@asyncapi/specs/schemas/3.0.0-without-$id.json';
import Ajv from 'ajv';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { asyncapi } from './asyncapi.ts';
import { exported } from './testing/exported.ts';
import { AWKWARD_NAMES, awkwardFile, inHosts, shopFile, typedFile } from './testing/scenarios.ts';

const validate = new Ajv({ strict: false, validateFormats: false, code: { optimize: false } }).compile(schema);

function documentOf(file) {
  const document = parse(exported(asyncapi, file).text);
  validate(document);
  expect(validate.errors).toBeNull();
  return document;
}

describe('asyncapi', () => {
  it('describes exchanges and queues as channels, and clients as operations', () => {
    const { channels, operations } = documentOf(shopFile);
    expect(channels['orders-exchange'].bindings.amqp.exchange).toMatchObject({ name: 'orders', type: 'topic' });
    expect(channels['orders-exchange']['x-routes']).toContainEqual({ exchange: 'regions', routingKey: 'order.paid' });
    expect(channels['billing-queue']).toMatchObject({ address: 'billing', 'x-arguments': { 'x-delivery-limit': 3 } });
    expect(operations['web-send-amq-topic'].bindings.amqp).toMatchObject({ cc: ['a', 'b'], deliveryMode: 2 });
    expect(operations['biller-receive-billing']).toMatchObject({
      action: 'receive',
      channel: { $ref: '#/channels/billing-queue' },
    });
  });

  it('keeps awkward names, and every reference leads somewhere', () => {
    const { servers, channels, operations } = documentOf(
      inHosts({ '/': awkwardFile, 'a/{b}': shopFile, c: typedFile }),
    );
    expect(Object.values(servers).map(({ pathname }) => pathname)).toEqual(['/%2F', '/a%2F%7Bb%7D', '/c']);
    const queues = Object.values(channels).flatMap(({ bindings }) => bindings.amqp.queue ?? []);
    expect(queues.filter(({ vhost }) => vhost === '/').map(({ name }) => name)).toEqual(AWKWARD_NAMES);
    for (const { address } of Object.values(channels)) expect(address ?? '').not.toMatch(/[{}?#]/);
    for (const { channel } of Object.values(operations))
      expect(Object.keys(channels)).toContain(channel.$ref.replace('#/channels/', ''));
  });

  it('stays valid with a plugin’s exchange type, and gives tools no $ref of the user’s to follow', () => {
    const file = { exchanges: [{ name: 'x', type: 'x-random', arguments: { a: [{ $ref: 'other.yaml', b: 1 }] } }] };
    expect(documentOf(file).channels['x-exchange']).toMatchObject({ 'x-type': 'x-random' });
    expect(exported(asyncapi, file).text).not.toContain('other.yaml');
    expect(exported(asyncapi, file).omitted).toMatch(/"x-random"[^]*"\$ref"/);
  });
});
