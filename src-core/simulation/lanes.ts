import { Fifo } from './fifo.ts';
import type { Letter } from './letter.ts';
import type { Copy, QueueNode } from './nodes.ts';
import { propertyBytes, utf8Length } from './size.ts';

const QUORUM_PRIORITY = { usual: 4, highest: 31 };

/**
 * A classic queue has two lanes for each priority: requeued messages, which all arrived before the rest, and the rest.
 * A quorum queue has one lane for all that were requeued, ahead of its priorities.
 */
function rankOf({ settings }: QueueNode, { letter, returns }: Copy): number {
  const { priority } = letter.properties;
  if (settings.type === 'classic')
    return 2 * Math.min(priority ?? 0, settings['max-priority']?.value ?? 0) + (returns > 0 ? 1 : 0);
  if (settings.type === 'stream') return 0;
  return returns > 0 ? Infinity : Math.min(priority ?? QUORUM_PRIORITY.usual, QUORUM_PRIORITY.highest);
}

export function countedBytes({ settings }: QueueNode, letter: Letter): number {
  if (!settings['max-length-bytes']) return 0;
  return utf8Length(letter.properties.body) + (settings.type === 'quorum' ? propertyBytes(letter) : 0);
}

export function addReady(queue: QueueNode, copy: Copy): void {
  const { lanes } = queue;
  const rank = rankOf(queue, copy);
  let at = 0;
  while (at < lanes.length && lanes[at]!.rank > rank) at++;
  if (lanes[at]?.rank !== rank) lanes.splice(at, 0, { rank, copies: new Fifo() });
  const { copies } = lanes[at]!;
  if (copy.returns > 0 && queue.settings.type === 'classic') copies.insert(oldPlace(copies, copy), copy);
  else copies.push(copy);
  queue.ready++;
  queue.bytes += countedBytes(queue, copy.letter);
}

function oldPlace(copies: Fifo<Copy>, { number }: Copy): number {
  let low = 0;
  for (let high = copies.size; low < high;) {
    const middle = (low + high) >> 1;
    if (copies.at(middle)!.number < number) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The lane that holds the head of a queue that is not empty. */
export function headLane({ lanes }: QueueNode): Fifo<Copy> {
  let at = 0;
  while (lanes[at]!.copies.size === 0) at++;
  return lanes[at]!.copies;
}

export function takeReady(queue: QueueNode, lane = headLane(queue)): Copy {
  const copy = lane.shift()!;
  queue.overtaken = false;
  queue.ready--;
  queue.bytes -= countedBytes(queue, copy.letter);
  return copy;
}

export function takeAllReady(queue: QueueNode): Copy[] {
  const all = readyCopies(queue);
  Object.assign(queue, { lanes: [], ready: 0, bytes: 0, overtaken: false });
  return all;
}

/** In the order of delivery. */
export function readyCopies({ lanes }: QueueNode, from = 0, count = Infinity): Copy[] {
  let page: Copy[] = [];
  for (const { copies } of lanes) {
    page = page.concat(copies.slice(from, count - page.length));
    from = Math.max(0, from - copies.size);
  }
  return page;
}
