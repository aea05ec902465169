import { counted, say } from '../../explain/sentence.ts';
import { freeName } from '../../scenario/names.ts';
import { DEFAULT_DELIVERY_LIMIT } from '../../scenario/settings.ts';
import { deadLetterTo, fix } from '../fix.ts';
import { byName } from '../known-messages.ts';
import { aboutNode, type Problem } from '../problem.ts';
import type { Survey } from '../survey.ts';

export function* poisonMessages({ host, settings }: Survey): Generator<Problem> {
  const taken = new Set(settings.keys());
  const requeued = new Set(
    host.consumers.flatMap(({ queues, on_delivery, on_failure, failure_rate, park }) =>
      !park && (on_delivery === 'requeue' || (failure_rate > 0 && ['requeue', 'crash'].includes(on_failure)))
        ? queues
        : [],
    ),
  );
  for (const [name, { type, 'delivery-limit': limit, 'dead-letter-exchange': exchange }] of settings) {
    const most = limit?.value ?? DEFAULT_DELIVERY_LIMIT;
    if (type !== 'quorum' || exchange || most < 0) continue;
    const parking = freeName(`${name}.dead`, taken);
    yield {
      code: 'poison-messages-dropped',
      // Every plain quorum queue does this, so it is a warning only with a sign that messages fail here.
      severity: limit || requeued.has(name) ? 'warning' : 'note',
      ...aboutNode('queue', name),
      sentence: say`The quorum queue ${name} has no dead-letter exchange, so it drops a message that fails more than ${[counted(most, 'time')]}${[limit ? '' : ', the default delivery limit']}.`,
      example: byName(name),
      fix: fix(
        say`Dead-letter to a new queue ${parking}`,
        { do: 'add-queue', name: parking },
        ...deadLetterTo(name, parking),
      ),
    };
  }
}
