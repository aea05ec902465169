import type { ConsumerNode, QueueNode, Reader } from './nodes.ts';

export function hasRoom({ item }: ConsumerNode, unacked: number): boolean {
  return item.prefetch === 0 || unacked < item.prefetch || item.on_delivery === 'auto-ack';
}

/** Puts a consumer behind the others of its priority, unless it is in the line already. */
export function joinLine({ line }: QueueNode, consumer: ConsumerNode, reader: Reader): void {
  if (reader.inLine) return;
  reader.inLine = true;
  let at = line.length;
  for (; at > 0 && line[at - 1]!.item.priority < consumer.item.priority; at--) line[at] = line[at - 1]!;
  line[at] = consumer;
}

/**
 * Who gets the next message. A consumer at its prefetch limit leaves the line until it settles one: a classic queue
 * notices that on its next turn, and a quorum queue at once.
 */
export function takeTurn(queue: QueueNode): ConsumerNode | undefined {
  const { line, readers, settings } = queue;
  if (settings['single-active-consumer']?.value) {
    const { active } = queue;
    return active && hasRoom(active, readers.get(active)!.unacked) && !successor(queue) ? active : undefined;
  }
  while (line.length > 0) {
    const consumer = line[0]!;
    const reader = readers.get(consumer)!;
    const free = hasRoom(consumer, reader.unacked);
    const fills = settings.type === 'quorum' && !hasRoom(consumer, reader.unacked + 1);
    if (free && !fills && line.length === 1) return consumer;
    line.shift();
    reader.inLine = false;
    if (free && !fills) joinLine(queue, consumer, reader);
    if (free) return consumer;
  }
  return undefined;
}

/** With a single active consumer, lets the next one take over when the active one has left or has given way. */
export function electActive(queue: QueueNode): void {
  const { active, readers } = queue;
  if (!active || readers.get(active)!.unacked === 0) queue.active = successor(queue) ?? active;
}

/**
 * A classic queue takes the longest-connected consumer and keeps it. A quorum queue prefers a higher priority, then a
 * higher prefetch, and its active consumer gets nothing more once one of a higher priority waits.
 */
function successor({ active, readers, settings }: QueueNode): ConsumerNode | undefined {
  if (settings.type !== 'quorum') return active ? undefined : readers.keys().next().value;
  const credit = ({ item }: ConsumerNode): number => item.prefetch || Number.MAX_SAFE_INTEGER;
  return [...readers.keys()]
    .filter(({ item }) => !active || item.priority > active.item.priority)
    .sort((a, b) => b.item.priority - a.item.priority || credit(b) - credit(a))[0];
}
