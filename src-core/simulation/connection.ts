import type { Consumer } from '../scenario/model.ts';
import type { Broker } from './broker.ts';
import { deleteQueue } from './deletion.ts';
import { stopWork } from './delivery.ts';
import type { DisconnectCause } from './events.ts';
import { joinLine, leaveLine, readerOf } from './line.ts';
import type { ConsumerNode, Copy, QueueNode } from './nodes.ts';
import { requeue, serve } from './queue.ts';

const firstReaders = new WeakMap<readonly Consumer[], Map<string, Consumer>>();

/** An exclusive queue belongs to the first consumer in the file that reads it. */
function owns({ setup }: Broker, consumer: ConsumerNode, queue: QueueNode): boolean {
  const { consumers } = setup.design;
  const byQueue =
    firstReaders.get(consumers) ??
    new Map(consumers.toReversed().flatMap((item) => item.queues.map((name) => [name, item] as const)));
  firstReaders.set(consumers, byQueue);
  return byQueue.get(queue.item.name) === consumer.item;
}

export function connect(broker: Broker, consumer: ConsumerNode): void {
  consumer.connected = true;
  broker.touch(consumer);
  broker.record('connect', undefined, consumer.label);
  for (const name of consumer.item.queues) subscribe(broker, consumer, name);
}

export function subscribe(broker: Broker, consumer: ConsumerNode, name: string): void {
  const queue = broker.setup.queues.get(name);
  if (!queue?.exists) return broker.record('no-queue', name, consumer.label);
  if (queue.readers.has(consumer)) return;
  if (queue.item.exclusive && !owns(broker, consumer, queue))
    return broker.record('locked', undefined, queue.label, undefined, 0, consumer.label);
  const end = queue.firstOffset + queue.ready;
  const { offset } = consumer.item;
  const reader = {
    consumer,
    unacked: 0,
    inLine: false,
    givingWay: false,
    offset: offset === 'first' ? 0 : offset === 'next' ? end : offset,
  };
  queue.readers.set(consumer, reader);
  consumer.queues = [...consumer.queues, queue];
  joinLine(queue, reader);
  serve(broker, queue);
}

/** Ends the subscriptions that `ends` picks, and requeues what came from those queues. The caller serves them. */
export function unsubscribe(broker: Broker, consumer: ConsumerNode, ends: (queue: QueueNode) => boolean): QueueNode[] {
  const ended = consumer.queues.filter(ends);
  consumer.queues = consumer.queues.filter((queue) => !ends(queue));
  broker.touch(consumer);
  for (const queue of ended) {
    leaveLine(queue, queue.readers.get(consumer)!);
    queue.readers.delete(consumer);
    if (queue.active === consumer) queue.active = undefined;
    queue.unusedSince = broker.now.time;
    broker.touch(queue);
  }
  for (const copy of consumer.held.takeAll()) {
    if (!ends(copy.queue)) consumer.held.push(copy);
    else {
      release(broker, consumer, copy);
      requeue(broker, copy, consumer, 'disconnect');
    }
  }
  return ended;
}

/** Frees the prefetch slot of a copy that has been taken out of `consumer.held`. */
export function release(broker: Broker, consumer: ConsumerNode, copy: Copy): void {
  const { queue } = copy;
  const reader = readerOf(queue, consumer);
  if (consumer.working?.number === copy.number) stopWork(broker, consumer);
  queue.unacked--;
  broker.touch(queue);
  if (!reader) return;
  reader.unacked--;
  joinLine(queue, reader);
}

/** Drops the connection and leaves the queues as they are. The caller serves those returned. */
export function hangUp(broker: Broker, consumer: ConsumerNode, cause: DisconnectCause): QueueNode[] {
  consumer.connected = false;
  consumer.looping = undefined;
  broker.record('disconnect', cause, consumer.label);
  stopWork(broker, consumer);
  for (const { queue, letter, number } of consumer.buffered.takeAll()) {
    broker.now.live--;
    broker.record('fail', undefined, queue.label, letter, number, consumer.label);
  }
  return unsubscribe(broker, consumer, () => true);
}

export function disconnect(broker: Broker, consumer: ConsumerNode, cause: DisconnectCause): void {
  for (const queue of hangUp(broker, consumer, cause)) {
    const { exclusive, auto_delete } = queue.item;
    if (exclusive) deleteQueue(broker, queue, 'exclusive');
    else if (auto_delete && queue.readers.size === 0) deleteQueue(broker, queue, 'auto-delete');
    else serve(broker, queue);
  }
}
