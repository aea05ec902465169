import { bind, consumer, queues, started, type ExampleDraft } from '../drafts.ts';

export const ORDER_SYSTEM: ExampleDraft = {
  id: 'order-system',
  title: 'An order system',
  description: 'Payment, shipping and email, with timed retries and a parking queue for payments that keep failing.',
  canvas: started({
    producers: [
      { name: 'checkout', exchange: 'orders', routing_keys: ['order.placed'], persistent: true, mode: 'rate', rate: 1 },
    ],
    exchanges: [
      { name: 'orders', type: 'topic', arguments: { 'alternate-exchange': 'unrouted' } },
      { name: 'payments.retry', type: 'fanout', internal: true },
      { name: 'unrouted', type: 'fanout', internal: true },
    ],
    queues: [
      { name: 'payments', arguments: { 'x-dead-letter-exchange': 'payments.retry' } },
      // A retry goes straight back to its queue: through `orders`, the customer would get the email again.
      {
        name: 'payments.waiting',
        arguments: { 'x-message-ttl': 3000, 'x-dead-letter-exchange': '', 'x-dead-letter-routing-key': 'payments' },
      },
      ...queues('payments.parked', 'shipping', 'emails', 'lost-and-found'),
    ],
    bindings: [
      bind('orders', 'payments', 'order.placed'),
      bind('orders', 'shipping', 'order.paid'),
      bind('orders', 'emails', 'order.*'),
      bind('payments.retry', 'payments.waiting'),
      bind('unrouted', 'lost-and-found'),
    ],
    consumers: [
      consumer('cashier', 'payments', {
        prefetch: 1,
        work_ms: 300,
        failure_rate: 0.4,
        publish: { exchange: 'orders', routing_key: 'order.paid' },
        park: { exchange: '', routing_key: 'payments.parked', after: 3 },
      }),
      consumer('warehouse', 'shipping', {
        prefetch: 2,
        work_ms: 600,
        publish: { exchange: 'orders', routing_key: 'order.shipped' },
      }),
      consumer('mailer', 'emails', { prefetch: 10, work_ms: 100 }),
    ],
    tests: [
      {
        name: 'A new order is charged and confirmed',
        exchange: 'orders',
        routing_key: 'order.placed',
        queues: ['payments', 'emails'],
      },
      {
        name: 'Nothing ships before it is paid',
        exchange: 'orders',
        routing_key: 'order.placed',
        expect: 'never',
        queues: ['shipping'],
      },
      { name: 'A mistyped key is kept', exchange: 'orders', routing_key: 'ordr.placed', queues: ['lost-and-found'] },
    ],
  }),
};
