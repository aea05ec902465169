import { DEFAULT_DELIVERY_LIMIT, type Overflow, type Setting } from '../scenario/settings.ts';
import type { Broker } from './broker.ts';
import { CAPACITY } from './capacity.ts';
import { deadLetter } from './deaths.ts';
import { deliver, deliverHead, readStream } from './delivery.ts';
import type { Details, LossReason, RequeueCause } from './events.ts';
import type { Fifo } from './fifo.ts';
import { addReady, countedBytes, headLane, takeReady } from './lanes.ts';
import type { Letter } from './letter.ts';
import { electActive, takeTurn } from './line.ts';
import type { ConsumerNode, Copy, QueueNode } from './nodes.ts';

export function deliveryLimit({ settings }: QueueNode): number {
  const limit = settings['delivery-limit']?.value ?? DEFAULT_DELIVERY_LIMIT;
  return settings.type === 'quorum' && limit >= 0 ? limit : Infinity;
}

function overflowOf({ settings }: QueueNode): Overflow {
  const overflow = settings.overflow?.value ?? 'drop-head';
  return settings.type === 'quorum' && overflow === 'reject-publish-dlx' ? 'drop-head' : overflow;
}

function exceedsLimit({ settings, ready, bytes }: QueueNode, more = 0, moreBytes = 0): boolean {
  return (
    ready + more > (settings['max-length']?.value ?? Infinity) ||
    bytes + moreBytes > (settings['max-length-bytes']?.value ?? Infinity)
  );
}

function refuses(queue: QueueNode, letter: Letter): boolean {
  if (queue.settings.type === 'stream' || overflowOf(queue) === 'drop-head') return false;
  return queue.settings.type === 'quorum' ? queue.refusing : exceedsLimit(queue, 1, countedBytes(queue, letter));
}

/** A quorum queue refuses once it is over a limit, so it takes one message more, and until it is down to 80%. */
function updateRefusing(queue: QueueNode): void {
  const isLow = (amount: number, limit: Setting<number> | undefined): boolean => !limit || amount <= limit.value * 0.8;
  const { settings, ready, bytes, refusing } = queue;
  queue.refusing = refusing
    ? !(isLow(ready, settings['max-length']) && isLow(bytes, settings['max-length-bytes']))
    : exceedsLimit(queue);
}

/** A message reaches a queue. False when the queue refuses it. */
export function arrive(broker: Broker, queue: QueueNode, letter: Letter): boolean {
  const { now } = broker;
  const copy: Copy = { number: ++now.copies, letter, queue, arrived: now.time, returns: 0, failures: 0 };
  now.live++;
  if (refuses(queue, letter)) {
    if (overflowOf(queue) === 'reject-publish-dlx') kill(broker, copy, 'full');
    else discard(broker, copy, 'full');
    return false;
  }
  const { type } = queue.settings;
  broker.record('enqueue', undefined, queue.label, letter, copy.number);
  // A free consumer gets it before any limit or TTL applies.
  const reader = queue.ready === 0 && type !== 'stream' ? takeTurn(queue) : undefined;
  if (reader) deliver(broker, reader, copy);
  else addReady(queue, copy);
  if (type === 'classic' && queue.ready > 1 && headLane(queue).at(0) === copy) queue.overtaken = true;
  // In a quorum queue a TTL of 0 lasts a moment, in which the message can still be pushed out.
  serve(broker, queue, type === 'quorum' ? copy : undefined);
  return true;
}

/** Brings a queue to rest after any change: applies its limits, expires its head, delivers, and sets its timer. */
export function serve(broker: Broker, queue: QueueNode, spared?: Copy): void {
  broker.touch(queue);
  if (!queue.exists) return;
  const { type, expires } = queue.settings;
  if (type === 'stream') {
    readStream(broker, queue);
    for (; queue.ready > CAPACITY.streamLength; queue.firstOffset++) discard(broker, takeReady(queue), 'retention');
    return;
  }
  if (queue.settings['single-active-consumer']?.value) electActive(queue);
  const nextExpiry = queue.ready > 0 ? moveReady(broker, queue, spared) : Infinity;
  if (type === 'quorum') updateRefusing(queue);
  const due = expires ? Math.min(nextExpiry, unusedUntil(queue)) : nextExpiry;
  const wakesAt = due < Infinity ? due : undefined;
  if (wakesAt === queue.wakesAt) return;
  queue.wakesAt = wakesAt;
  if (wakesAt === undefined) broker.timers.cancel(queue);
  else broker.timers.set(queue, Math.max(wakesAt, broker.now.time));
}

/** Drops, expires and delivers what it can, and returns when the next message expires. */
function moveReady(broker: Broker, queue: QueueNode, spared: Copy | undefined): number {
  const { type } = queue.settings;
  if (type === 'classic') dropOverflow(broker, queue);
  do expire(broker, queue, spared);
  while (queue.ready > 0 && deliverHead(broker, queue));
  if (type === 'quorum') dropOverflow(broker, queue);
  return expire(broker, queue);
}

/** When `x-expires` deletes the queue, if no consumer comes first. */
export function unusedUntil({ settings, readers, unusedSince }: QueueNode): number {
  return settings.expires?.value && readers.size === 0 ? unusedSince + settings.expires.value : Infinity;
}

export function expiresAt({ queue, letter, arrived }: Copy): number {
  if (queue.settings.type === 'stream') return Infinity;
  return arrived + Math.min(queue.settings['message-ttl']?.value ?? Infinity, letter.properties.expiration ?? Infinity);
}

/**
 * Expires what is due, and returns when the next one is. A classic queue watches only its head, and a quorum queue
 * the head of each priority.
 */
function expire(broker: Broker, queue: QueueNode, spared?: Copy): number {
  if (queue.overtaken) return queue.wakesAt ?? Infinity;
  const { time } = broker.now;
  const isQuorum = queue.settings.type === 'quorum';
  while (queue.ready > 0) {
    let oldest: Fifo<Copy> | undefined;
    let next = Infinity;
    for (const { copies } of queue.lanes) {
      const head = copies.at(0);
      if (!head) continue;
      const due = expiresAt(head);
      if (due > time || head === spared) next = Math.min(next, due);
      else if (!oldest || head.number < oldest.at(0)!.number) oldest = copies;
      if (!isQuorum) break;
    }
    if (!oldest) return next;
    kill(broker, takeReady(queue, oldest), 'expired');
  }
  return Infinity;
}

function dropOverflow(broker: Broker, queue: QueueNode): void {
  while (exceedsLimit(queue) && overflowOf(queue) === 'drop-head') kill(broker, takeReady(queue), 'maxlen');
}

/** Takes back a copy that a consumer held. The caller serves the queue afterwards. */
export function requeue(broker: Broker, copy: Copy, consumer: ConsumerNode, cause: RequeueCause): void {
  const { queue } = copy;
  if (!queue.exists) return discard(broker, copy, 'deleted', consumer);
  if (queue.settings.type === 'stream') return discard(broker, copy, 'unacked-read', consumer);
  const failures = copy.failures + (cause === 'nack' ? 0 : 1);
  if (failures > deliveryLimit(queue)) return kill(broker, copy, 'delivery_limit', consumer);
  addReady(queue, { ...copy, returns: copy.returns + 1, failures });
  queue.overtaken = false;
  broker.record('requeue', cause, queue.label, copy.letter, copy.number, consumer.label);
}

/** Ends a copy that is in no queue and with no consumer any more, by dead-lettering it if its queue does that. */
export function kill(broker: Broker, copy: Copy, cause: Details['dead-letter'], consumer?: ConsumerNode): void {
  const { queue, number } = copy;
  const { type, 'dead-letter-exchange': exchange, 'dead-letter-routing-key': key } = queue.settings;
  if (!exchange || !queue.exists || type === 'stream') return discard(broker, copy, cause, consumer);
  const letter = deadLetter(
    copy.letter,
    queue.item.name,
    cause === 'full' ? 'maxlen' : cause,
    exchange.value,
    key?.value,
  );
  broker.now.live--;
  broker.now.deadLettered++;
  broker.record('dead-letter', cause, queue.label, letter, number, consumer?.label);
  broker.agenda.push({ kind: 'reroute', from: queue, letter, copy: number });
}

export function discard(broker: Broker, copy: Copy, reason: LossReason, consumer?: ConsumerNode): void {
  broker.now.live--;
  broker.lose(reason, copy.queue.label, copy.letter, copy.number, consumer?.label);
}
