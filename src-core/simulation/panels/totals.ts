import type { LossReason } from '../events.ts';
import type { Playback } from '../playback.ts';
import { LOSS_LABELS } from './sentences.ts';

/**
 * Every copy ever made is in exactly one of the counts after `copies`. A message that reaches no queue is one copy,
 * and a dead letter, a delayed message going on, and a read from a stream each make new ones.
 */
export interface Totals {
  /** By steps and producers. */
  readonly published: number;
  readonly copies: number;
  readonly ready: number;
  readonly held: number;
  readonly delayed: number;
  readonly acked: number;
  readonly deadLettered: number;
  /** Delayed copies that went on. */
  readonly released: number;
  /** Most first. */
  readonly lost: readonly { reason: LossReason; label: string; count: number }[];
}

export function totals({ timeline: { broker } }: Playback): Totals {
  const { published, copies, acked, deadLettered, released } = broker.now;
  const present = { ready: 0, held: 0, delayed: 0 };
  for (const node of broker.setup.specs.keys()) {
    if (node.kind === 'queue') present.ready += node.ready;
    else if (node.kind === 'consumer') present.held += node.held.size;
    else if (node.kind === 'exchange') present.delayed += node.delayed;
  }
  const lost = [...broker.lost].map(([reason, count]) => ({ reason, label: LOSS_LABELS[reason], count }));
  return { published, copies, ...present, acked, deadLettered, released, lost: lost.sort((a, b) => b.count - a.count) };
}
