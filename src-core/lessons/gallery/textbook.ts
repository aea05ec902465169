import { consumer, oneExchange, publish, queues, wait, type CanvasDraft, type ExampleDraft } from '../drafts.ts';
import type { Table } from '../../scenario/table.ts';

/** Publishes a second apart, so that each can be followed. */
function sends(exchange: string, ...messages: (string | Table)[]): NonNullable<CanvasDraft['steps']> {
  return messages.flatMap((by) => [wait(1000), publish(exchange, by)]).slice(1);
}

function routes(
  exchange: string,
  type: string,
  byQueue: Record<string, string | Table>,
  messages: (string | Table)[],
): CanvasDraft {
  return { ...oneExchange(exchange, type, byQueue), steps: sends(exchange, ...messages) };
}

/** Each id is the name of a case in recordings/textbook.jsonl. */
export const TEXTBOOK: ExampleDraft[] = [
  {
    id: 'default-exchange',
    title: 'Straight to a queue',
    description: 'The default exchange finds a queue by name, and drops a message when there is none.',
    canvas: { queues: queues('tasks'), steps: sends('', 'tasks', 'no-such-queue') },
  },
  {
    id: 'direct-dog',
    title: 'Only the exact key',
    description: 'On a direct exchange, dog does not match dog.puppy.',
    canvas: routes('animals', 'direct', { dogs: 'dog' }, ['dog', 'dog.puppy', 'dog.guard']),
  },
  {
    id: 'direct-customer',
    title: 'Purchases and registrations',
    description: 'A direct exchange with one queue for each kind of event.',
    canvas: routes('customers', 'direct', { purchases: 'customer.purchase', registrations: 'customer.registration' }, [
      'customer.purchase',
    ]),
  },
  {
    id: 'direct-images',
    title: 'Image jobs',
    description: 'Two keys keep image work apart from its log.',
    canvas: routes('images', 'direct', { 'new-images': 'img.create', 'image-log': 'img.log' }, [
      'img.create',
      'img.log',
    ]),
  },
  {
    id: 'direct-notifications',
    title: 'A listener that leaves',
    description: 'An auto-delete queue goes with its consumer, and later messages are lost.',
    canvas: {
      ...oneExchange('notifications', 'direct', { listener: 'marketing.urgent' }),
      queues: [{ name: 'listener', durable: false, auto_delete: true }],
      consumers: [consumer('printer', 'listener', { on_delivery: 'auto-ack' })],
      steps: [
        ...sends('notifications', 'marketing.urgent', 'order.paid'),
        wait(1000),
        { do: 'disconnect', consumer: 'printer' },
        wait(1000),
        publish('notifications', 'marketing.urgent'),
      ],
    },
  },
  {
    id: 'fanout-three',
    title: 'Fanout ignores keys',
    description: 'Three queues bound with different keys all get every message.',
    canvas: routes('news', 'fanout', { email: 'one', sms: 'two', push: '' }, ['anything', '']),
  },
  {
    id: 'fanout-unbound',
    title: 'A broadcast to nobody',
    description: 'Even a fanout exchange reaches only the queues that are bound to it.',
    canvas: { ...routes('news', 'fanout', {}, ['anything']), queues: queues('idle') },
  },
  {
    id: 'topic-cities',
    title: 'City alerts',
    description: 'Four desks pick from twelve reports by city, by subject or not at all.',
    canvas: routes(
      'cities',
      'topic',
      { 'mumbai-desk': 'mumbai.*', 'traffic-desk': '*.traffic', 'bangalore-desk': 'bangalore.#', archive: '#' },
      [
        'mumbai.weather',
        'mumbai.traffic',
        'pune.weather',
        'bangalore.traffic',
        'pune.traffic',
        'chennai.events',
        'bangalore.weather',
        'bangalore.events.festivals',
        'bangalore.traffic.alerts',
        'chennai.traffic',
        'bangalore.events',
        'pune.sports',
      ],
    ),
  },
  {
    id: 'topic-audit',
    title: 'Star against hash',
    description: 'audit.* takes one more word, and audit.# any number.',
    canvas: routes('audits', 'topic', { 'all-audits': 'audit.#', 'top-level-audits': 'audit.*' }, [
      'audit.irs.corporate',
      'audit.irs',
    ]),
  },
  {
    id: 'topic-log',
    title: 'A word anywhere in the key',
    description: 'Three ways to ask for log, from the strictest to the loosest.',
    canvas: routes('events', 'topic', { anywhere: '#.log.#', 'one-word-after': 'log.*', 'any-words-after': 'log.#' }, [
      'log.warn',
      'log.warn.timeout',
      'app.log.warn',
      'metrics.cpu',
    ]),
  },
  {
    id: 'topic-customer',
    title: 'A cancelled purchase',
    description: 'One event matches a broad pattern and a narrow one, but not a longer word.',
    canvas: routes(
      'shop',
      'topic',
      { customers: 'customer.#', cancellations: 'customer.*.cancelled', premium: 'premiumcustomer.#' },
      ['customer.purchase.cancelled'],
    ),
  },
  {
    id: 'topic-files',
    title: 'Files by region',
    description: 'One queue follows a city, and another follows an action in every city.',
    canvas: routes('files', 'topic', { 'hz-files': 'files.cn.hz.#', 'stored-files': 'files.cn.*.store' }, [
      'files.cn.hz',
      'files.cn.hz.store',
      'files.cn.sz.store',
    ]),
  },
  {
    id: 'topic-profile',
    title: 'Three patterns, one key',
    description: 'user.profile.updated matches them all, *.profile.* included.',
    canvas: routes(
      'users',
      'topic',
      { updates: 'user.*.updated', history: 'user.#.updated', profiles: '*.profile.*' },
      ['user.profile.updated'],
    ),
  },
  {
    id: 'topic-logs',
    title: 'Word order matters',
    description: 'log.#.error misses log.error.database, whose last word is not error.',
    canvas: routes(
      'logs',
      'topic',
      { database: 'log.*.database', errors: 'log.#.error', warnings: '*.warning.database' },
      ['log.error.database'],
    ),
  },
  {
    id: 'topic-empty-key',
    title: 'The empty key',
    description: 'A key with no words matches # but not *.',
    canvas: routes('events', 'topic', { everything: '#', 'one-word': '*' }, ['', 'one', 'one.two']),
  },
  {
    id: 'headers-cities',
    title: 'All against any',
    description: 'The same two conditions, once with x-match all and once with any.',
    canvas: routes(
      'alerts',
      'headers',
      {
        'mumbai-and-traffic': { 'x-match': 'all', city: 'Mumbai', type: 'traffic' },
        'mumbai-or-traffic': { 'x-match': 'any', city: 'Mumbai', type: 'traffic' },
      },
      [
        { city: 'Mumbai', type: 'traffic', severity: 'high' },
        { city: 'Mumbai', severity: 'high' },
      ],
    ),
  },
  {
    id: 'headers-orders',
    title: 'Orders by header',
    description: 'A cancelled order also reaches the queue that asks for any order or any confirmation.',
    canvas: routes(
      'orders',
      'headers',
      {
        'cancelled-orders': { 'x-match': 'all', entity: 'order', action: 'cancelled' },
        'confirmed-orders': { 'x-match': 'all', entity: 'order', action: 'confirmed' },
        'order-or-confirmed': { 'x-match': 'any', entity: 'order', action: 'confirmed' },
      },
      [{ entity: 'order', action: 'cancelled' }],
    ),
  },
  {
    id: 'headers-x-priority',
    title: 'Headers that start with x-',
    description: 'Plain all skips x-priority and matches everything; all-with-x checks it.',
    canvas: routes(
      'jobs',
      'headers',
      {
        unfiltered: { 'x-match': 'all', 'x-priority': 5 },
        'priority-five': { 'x-match': 'all-with-x', 'x-priority': 5 },
      },
      [{ 'x-priority': 5 }, { 'x-priority': 1 }, { 'x-priority': '5' }],
    ),
  },
];
