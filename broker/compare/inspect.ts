import { setTimeout as sleep } from 'node:timers/promises';
import type { ChannelModel, Message } from 'amqplib';
import type { Host } from '../../src-core/scenario/model.ts';
import { queueSettings } from '../../src-core/scenario/settings.ts';
import type { ReadyMessage } from '../../src-core/simulation/run.ts';
import { ignore, openChannel, queueDepth } from './client.ts';

export interface BrokerState {
  readonly exchanges: string[];
  readonly queues: Record<string, { ready: number; messages?: Partial<ReadyMessage>[] }>;
}

const STREAM_READ_MS = 300;

function describe({ fields, properties }: Message): Partial<ReadyMessage> {
  const id: string = properties.messageId;
  const deaths = properties.headers?.['x-death']?.map(({ queue, reason, count }) => ({ queue, reason, count }));
  return deaths ? { id, exchange: fields.exchange, routing_key: fields.routingKey, deaths } : { id };
}

/** A stream has no basic.get, and reports its length late. */
async function readStream(connection: ChannelModel, name: string): Promise<Message[]> {
  const messages: Message[] = [];
  const channel = await openChannel(connection);
  await channel.prefetch(1000);
  await channel.consume(name, (message) => message && messages.push(message), {
    arguments: { 'x-stream-offset': 'first' },
  });
  await sleep(STREAM_READ_MS);
  return messages;
}

async function readQueue(connection: ChannelModel, name: string): Promise<Message[]> {
  const messages: Message[] = [];
  const channel = await openChannel(connection);
  for (let message; (message = await channel.get(name));) messages.push(message);
  return messages;
}

export async function inspect(host: Host, connectionFor: (queue?: string) => ChannelModel): Promise<BrokerState> {
  const state: BrokerState = { exchanges: [], queues: {} };
  for (const { name } of host.queues) {
    const ready = await queueDepth(connectionFor(name), name);
    if (ready !== undefined) state.queues[name] = { ready };
  }
  for (const { name } of host.exchanges)
    await (await openChannel(connectionFor())).checkExchange(name).then(() => state.exchanges.push(name), ignore);

  const contents = new Map<BrokerState['queues'][string], Message[]>();
  for (const queue of host.queues) {
    const found = state.queues[queue.name];
    if (!found) continue;
    const { type, 'single-active-consumer': single } = queueSettings(queue, host);
    // Such a queue refuses basic.get, so only its length is known.
    if (type === 'quorum' && single?.value) continue;
    const isStream = type === 'stream';
    const messages = await (isStream ? readStream : readQueue)(connectionFor(queue.name), queue.name);
    if (isStream) found.ready = messages.length;
    contents.set(found, messages);
  }
  // Reading a queue can expire messages that waited behind its head. Then only the counts are known.
  if ([...contents].every(([{ ready }, messages]) => messages.length === ready))
    for (const [found, messages] of contents) found.messages = messages.map(describe);
  return state;
}
