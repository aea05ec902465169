import { say } from '../../explain/sentence.ts';
import { EMPTY_TABLE } from '../../scenario/table.ts';
import { fix } from '../fix.ts';
import { aboutNode, type Problem } from '../problem.ts';
import type { Survey } from '../survey.ts';

export function* clientTargets({ host, router }: Survey): Generator<Problem> {
  function* publishing(kind: 'producer' | 'consumer', name: string, exchange: string): Generator<Problem> {
    const refusal = router.refusal(exchange, EMPTY_TABLE);
    if (!refusal) return;
    yield {
      code: 'publish-refused',
      severity: 'error',
      ...aboutNode(kind, name),
      sentence: say`RabbitMQ closes the channel of ${name} when it publishes: the exchange ${exchange} ${[refusal === 'internal-exchange' ? 'is internal' : 'does not exist']}.`,
      example: { exchange, routing_key: '', headers: EMPTY_TABLE },
    };
  }

  for (const { name, exchange } of host.producers)
    if (exchange !== undefined) yield* publishing('producer', name, exchange);
  for (const { name, queues, publish, park } of host.consumers) {
    const targets = [publish, park].flatMap((target) => (typeof target === 'object' ? target.exchange : []));
    for (const exchange of new Set(targets)) yield* publishing('consumer', name, exchange);
    for (const queue of queues.filter((each) => !router.hasQueue(each)))
      yield {
        code: 'missing-queue',
        severity: 'error',
        ...aboutNode('consumer', name),
        sentence: say`RabbitMQ refuses the consumer ${name}: there is no queue ${queue}.`,
        fix: fix(say`Add the queue ${queue}`, { do: 'add-queue', name: queue }),
      };
  }
}
