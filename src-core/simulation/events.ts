import type { Sentence } from '../explain/sentence.ts';
import type { Refusal } from '../routing/router.ts';
import type { Topology } from '../scenario/model.ts';
import type { DeathReason, Letter } from './letter.ts';
import type { Label } from './nodes.ts';
import type { Setup } from './setup.ts';

/** `full` is a queue refusing a newcomer, `returned` a mandatory message sent back, `overload` Warren's own limit. */
export type LossReason =
  | DeathReason
  | Refusal
  | 'full'
  | 'unroutable'
  | 'returned'
  | 'not-simulated'
  | 'cycle'
  | 'purged'
  | 'deleted'
  | 'restart'
  | 'retention'
  | 'unacked-read'
  | 'overload';

export type DeleteCause = 'auto-delete' | 'exclusive' | 'expires' | 'restart' | 'edit';
export type DisconnectCause = 'step' | 'crash' | 'restart' | 'edit';
export type RequeueCause = 'reject' | 'nack' | 'disconnect';

/** A message entering an exchange: from a client, from a queue as a dead letter, or at the end of its delay. */
export type SendKind = 'publish' | 'onward' | 'park' | 'reroute' | 'release';

/** The topology that stood at some moment, from which a message's path can be worked out again. */
export interface Standing {
  readonly setup: Setup;
  readonly topology: Topology;
}

/** The `detail` of each kind of event. */
export interface Details extends Record<SendKind, Standing> {
  enqueue: undefined;
  delay: number;
  /** Whether it is a redelivery. */
  deliver: boolean;
  /** The offset. A stream keeps its copy, and the consumer gets a new one. */
  read: number;
  ack: 'auto' | 'manual';
  requeue: RequeueCause;
  'dead-letter': DeathReason | 'full';
  lose: LossReason;
  /** A consumer failed on a message that was acked on delivery. */
  fail: undefined;
  loop: 'instant' | 'timed';
  connect: undefined;
  disconnect: DisconnectCause;
  /** A consumer cannot read the queue of this name. */
  'no-queue': string;
  locked: undefined;
  start: undefined;
  stop: undefined;
  block: undefined;
  unblock: undefined;
  delete: DeleteCause;
  purge: number;
  restart: undefined;
  edit: undefined;
  /** Why a step could not be played. */
  skip: Sentence;
}

export type EventKind = keyof Details;

export type RunEvent = {
  [Kind in EventKind]: {
    readonly kind: Kind;
    readonly time: number;
    readonly tick: number;
    readonly detail: Details[Kind];
    /** Where it happened. For a send, the sender, which a publish step does not have. */
    readonly node: Label | undefined;
    readonly letter: Letter | undefined;
    /** The number of the copy, or 0. For a send, the copy that it stems from. */
    readonly copy: number;
    /** The consumer that gets or held the copy. */
    readonly consumer: Label | undefined;
  };
}[EventKind];

export type SendEvent = Extract<RunEvent, { kind: SendKind }>;

/** Takes an event field by field, because a run makes millions and few are ever looked at. */
export type Recorder = <Kind extends EventKind>(
  kind: Kind,
  detail: Details[Kind],
  node?: Label,
  letter?: Letter,
  copy?: number,
  consumer?: Label,
) => void;

export function isSend(event: RunEvent): event is SendEvent {
  const { kind } = event;
  return kind === 'publish' || kind === 'onward' || kind === 'park' || kind === 'reroute' || kind === 'release';
}

type Change = -1 | 0 | 1;

/** How an event changes the number of ready messages in the queue that is its node. */
export function readyChange(event: RunEvent): Change {
  if (event.kind === 'enqueue' || event.kind === 'requeue') return 1;
  if (event.kind === 'deliver') return -1;
  if ((event.kind !== 'lose' && event.kind !== 'dead-letter') || event.consumer) return 0;
  return event.node?.id.startsWith('queue:') && event.detail !== 'full' && event.detail !== 'cycle' ? -1 : 0;
}

/** How an event changes the number of unacked messages of its queue and of its consumer. */
export function unackedChange({ kind, consumer }: RunEvent): Change {
  if (kind === 'deliver' || kind === 'read') return 1;
  return consumer && (kind === 'ack' || kind === 'requeue' || kind === 'lose' || kind === 'dead-letter') ? -1 : 0;
}
