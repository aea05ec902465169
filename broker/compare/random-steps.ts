import { heldMessages } from '../../src-core/simulation/panels/index.ts';
import { Playback } from '../../src-core/simulation/playback.ts';
import { hostOf } from '../../src-core/testing/hosts.ts';
import type { Random } from '../../src-core/testing/random.ts';

/** A scenario as a file has it. */
export type File = Record<string, unknown> & { steps?: object[] };

export interface StepPlan {
  readonly count: number;
  /** The fields of a publish. */
  readonly message: () => object;
  /** Steps to put in before the step of that index. */
  readonly before?: Record<number, object>;
}

/** Adds random steps to a file. Warren plays along, to know which messages a consumer can be told to settle. */
export function withSteps(random: Random, file: File, { count, message, before = {} }: StepPlan): File {
  const steps: object[] = [];
  const playback = new Playback();
  for (let at = 0; at < count; at++) {
    if (before[at]) steps.push(before[at]!);
    const host = hostOf({ ...file, steps });
    const { states } = playback.load(host, 0, 'end');
    const consumer = host.consumers.length > 0 ? random.pick(host.consumers).name : undefined;
    const held = consumer === undefined ? [] : heldMessages(playback, consumer, 0, 100).rows;
    const state = states.get(`consumer:${consumer}`);
    const roll = random.below(10);
    if (held.length > 0 && roll < 4) {
      const answer = random.pick(['ack', 'reject', 'nack']);
      const requeue = answer === 'ack' ? {} : { requeue: random.below(3) > 0 };
      steps.push({ do: answer, consumer, message: random.pick(held).id, ...requeue });
    } else if (state?.kind === 'consumer' && roll >= (state.connected ? 9 : 7))
      steps.push({ do: state.connected ? 'disconnect' : 'connect', consumer });
    else steps.push({ do: 'publish', id: `m${at + 1}`, ...message() });
  }
  if (before[count]) steps.push(before[count]);
  return { warren: 1, ...file, steps };
}
