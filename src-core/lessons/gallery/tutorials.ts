import { bind, consumer, oneExchange, queues, started, type ExampleDraft } from '../drafts.ts';

const ownQueues = (...names: string[]) => names.map((name) => ({ name, durable: false, exclusive: true }));
const listener = (name: string, queue: string) => consumer(name, queue, { on_delivery: 'auto-ack' });

/** The patterns of RabbitMQ's six introductory tutorials. */
export const TUTORIALS: ExampleDraft[] = [
  {
    id: 'hello-world',
    title: 'Hello world',
    description: 'One producer, one queue and one consumer, through the default exchange.',
    canvas: started({
      producers: [{ name: 'sender', exchange: '', routing_keys: ['hello'], body: 'Hello!', mode: 'rate', rate: 0.5 }],
      queues: queues('hello'),
      consumers: [listener('receiver', 'hello')],
    }),
  },
  {
    id: 'work-queues',
    title: 'Work queues',
    description: 'Two workers share a queue, and a prefetch of 1 gives the faster one more to do.',
    canvas: started({
      producers: [
        { name: 'dispatcher', exchange: '', routing_keys: ['tasks'], persistent: true, mode: 'burst', count: 12 },
      ],
      queues: queues('tasks'),
      consumers: [
        consumer('fast-worker', 'tasks', { prefetch: 1, work_ms: 1000 }),
        consumer('slow-worker', 'tasks', { prefetch: 1, work_ms: 3000 }),
      ],
    }),
  },
  {
    id: 'publish-subscribe',
    title: 'Publish and subscribe',
    description: 'A fanout exchange gives each subscriber a copy in a queue of its own.',
    canvas: started({
      producers: [{ name: 'app', exchange: 'logs', mode: 'rate' }],
      ...oneExchange('logs', 'fanout', { 'to-disk': '', 'to-screen': '' }),
      queues: ownQueues('to-disk', 'to-screen'),
      consumers: [listener('file-writer', 'to-disk'), listener('console', 'to-screen')],
    }),
  },
  {
    id: 'routing',
    title: 'Routing',
    description: 'A direct exchange sends errors to disk and every level to the screen.',
    canvas: started({
      producers: [{ name: 'app', exchange: 'logs', routing_keys: ['info', 'warning', 'error'], mode: 'rate' }],
      exchanges: [{ name: 'logs', type: 'direct' }],
      queues: ownQueues('to-disk', 'to-screen'),
      bindings: [
        bind('logs', 'to-disk', 'error'),
        ...['info', 'warning', 'error'].map((level) => bind('logs', 'to-screen', level)),
      ],
      consumers: [listener('file-writer', 'to-disk'), listener('console', 'to-screen')],
    }),
  },
  {
    id: 'topics',
    title: 'Topics',
    description: 'Subscribers choose log lines by source, by level or take them all.',
    canvas: started({
      producers: [
        { name: 'server', exchange: 'logs', routing_keys: ['{kernel|auth|cron}.{info|critical}'], mode: 'rate' },
      ],
      ...oneExchange('logs', 'topic', { kernel: 'kernel.*', critical: '*.critical', everything: '#' }),
      queues: ownQueues('kernel', 'critical', 'everything'),
      consumers: [listener('kernel-team', 'kernel'), listener('pager', 'critical'), listener('archiver', 'everything')],
    }),
  },
  {
    id: 'rpc',
    title: 'Request and reply',
    description: 'A server answers each request in the queue that its reply_to names.',
    canvas: started({
      producers: [
        {
          name: 'client',
          exchange: '',
          routing_keys: ['requests'],
          reply_to: 'replies',
          correlation_id: 'call-1',
          body: '6 × 7',
          mode: 'once',
        },
      ],
      queues: [...queues('requests'), ...ownQueues('replies')],
      consumers: [
        consumer('server', 'requests', { prefetch: 1, work_ms: 1000, publish: 'reply_to' }),
        listener('client-callback', 'replies'),
      ],
    }),
  },
];
