import { plainText, say } from '../explain/sentence.ts';
import { InputError } from '../scenario/input-error.ts';
import type { EarlierDesign, Host } from '../scenario/model.ts';
import { Broker } from './broker.ts';
import { CAPACITY } from './capacity.ts';
import { applyEdit } from './edit.ts';
import { begin, fireTimer, nextStepTime, nextTaskTime, playTick } from './engine.ts';
import type { LossReason, Recorder } from './events.ts';
import { readyCopies } from './lanes.ts';
import { messageId, type Death } from './letter.ts';
import type { Copy, Label } from './nodes.ts';
import type { Outcome } from './publish.ts';
import { playStep, toScript } from './steps.ts';
import { isDue, planEdits } from './timed-edits.ts';

export interface Delivery {
  readonly id: string;
  readonly redelivered: boolean;
}

export interface ReadyMessage {
  readonly id: string;
  readonly exchange: string;
  readonly routing_key: string;
  readonly deaths: Pick<Death, 'queue' | 'reason' | 'count'>[];
}

/** The state after the last step, as `warren run --json` prints it. */
export interface RunResult {
  readonly publishes: Record<string, Outcome>;
  readonly deliveries: Record<string, Delivery[]>;
  readonly exchanges: string[];
  readonly queues: Record<string, { ready: number; unacked: number; messages: ReadyMessage[] }>;
  /** Copies that are gone without an ack, by reason. */
  readonly lost: Partial<Record<LossReason, number>>;
  /** What the user should know besides, such as a retry loop that never ends. */
  readonly warnings: string[];
}

const MOST_EVENTS = 20_000_000;

/**
 * Plays a host's steps, starting on the first of the `earlier` designs if there are any. Throws `InputError` for an
 * endless loop or a step that cannot be played.
 */
export function runScenario(host: Host, seed: number, earlier: readonly EarlierDesign[] = []): RunResult {
  // Sorted by name only at the end: a lookup for each message would push the broker out of the processor's cache.
  const outcomes: (Outcome | undefined)[] = [];
  const deliveries: Delivery[] = [];
  const receivers: Label[] = [];
  const warnings = new Set<string>();

  const record: Recorder = (kind, detail, node, letter, _copy, consumer) => {
    broker.now.events++;
    if (kind === 'deliver' || kind === 'read') {
      deliveries.push({ id: messageId(letter!), redelivered: detail === true });
      receivers.push(consumer!);
    } else if (kind === 'loop') {
      const loop = plainText(say`${messageId(letter!)} keeps coming back to ${consumer!.name} through ${node!.name}`);
      if (detail === 'instant')
        throw new InputError(`Endless loop: ${loop}, and no time passes. Limit the retries, or let it ack.`);
      warnings.add(`Endless retry loop: ${loop}.`);
    } else if (kind === 'lose' && detail === 'overload') {
      const most = CAPACITY.dropAt.toLocaleString('en');
      throw new InputError(`The run passed ${most} messages at once. An endless loop may be multiplying them.`);
    } else if (kind === 'block')
      warnings.add(plainText(say`${node!.name} was blocked: the broker held ${CAPACITY.blockAt} messages.`));
    else if (kind === 'no-queue')
      warnings.add(plainText(say`${node!.name} cannot read ${detail as string}: there is no such queue.`));
  };

  const { cast, first, edits } = planEdits(host, earlier);
  const broker = new Broker(first, seed, record);
  const script = toScript(host.steps);
  const playNextStep = (): void => {
    const step = script.actions[broker.now.stepsPlayed++]!;
    const result = playStep(broker, cast, step);
    if (typeof result === 'object')
      throw new InputError(`steps[${host.steps.indexOf(step)}] cannot be played: ${plainText(result)}.`);
    outcomes.push(result);
  };

  const end = Math.max(script.end, edits.at(-1)?.time ?? 0);
  begin(broker);
  for (;;) {
    const taskTime = nextTaskTime(broker);
    const stepTime = nextStepTime(broker, script);
    const edit = edits[broker.now.editsPlayed];
    if (edit && isDue(edit, broker.now, taskTime, stepTime)) {
      broker.now.editsPlayed++;
      playTick(broker, edit.time, () => applyEdit(broker, edit.setup));
    } else if (Math.min(taskTime, stepTime) > end) break;
    else if (taskTime <= stepTime) playTick(broker, taskTime, fireTimer);
    else playTick(broker, stepTime, playNextStep);
    if (broker.now.events > MOST_EVENTS)
      throw new InputError(
        plainText(say`The run is not over after ${MOST_EVENTS} events. Shorten its waits or rates.`),
      );
  }

  const publishes = Object.create(null) as RunResult['publishes'];
  script.actions.forEach((step, at) => {
    if (step.do === 'publish') publishes[step.id] = outcomes[at]!;
  });
  const received = new Map(host.consumers.map(({ name }) => [name, [] as Delivery[]]));
  receivers.forEach(({ name }, at) => received.get(name)?.push(deliveries[at]!));
  const queues = [...broker.setup.queues].filter(([, { exists }]) => exists);
  return {
    publishes,
    deliveries: Object.fromEntries(received),
    exchanges: broker.standing.topology.exchanges.map(({ name }) => name),
    queues: Object.fromEntries(
      queues.map(([name, queue]) => [
        name,
        { ready: queue.ready, unacked: queue.unacked, messages: readyCopies(queue).map(toReadyMessage) },
      ]),
    ),
    lost: Object.fromEntries(broker.lost),
    warnings: [...warnings],
  };
}

function toReadyMessage({ letter }: Copy): ReadyMessage {
  const deaths = letter.deaths.map(({ queue, reason, count }) => ({ queue, reason, count }));
  return { id: messageId(letter), exchange: letter.exchange, routing_key: letter.keys[0]!, deaths };
}
