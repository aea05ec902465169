import { say } from '../../explain/sentence.ts';
import { DEFAULT_EXCHANGE } from '../../scenario/built-ins.ts';
import { isReserved } from '../../scenario/names.ts';
import { byName } from '../known-messages.ts';
import { aboutNode, type Problem } from '../problem.ts';
import type { Link, Place } from '../routes.ts';
import type { Survey } from '../survey.ts';

export function* unreachableQueues(survey: Survey): Generator<Problem> {
  const named = namedByDesign(survey);
  for (const queue of survey.queues.values()) {
    const { name } = queue;
    if (named.has(name) || queue.into.some(plainlyOpen)) continue;
    if (survey.decide(queue, 'whether a message can reach it', () => isReachable(survey, queue)) !== false) continue;
    const cause =
      queue.into.length === 0
        ? say`No binding leads to ${name}`
        : say`No message can get through the bindings to ${name}`;
    yield {
      code: 'unreachable-queue',
      severity: 'note',
      ...aboutNode('queue', name),
      sentence: say`${cause}. Only the default exchange reaches it, with its name as the key.`,
      example: byName(name),
    };
  }
}

/** The queues that the design itself sends to by name: dead letters, and what consumers park or pass on. */
function namedByDesign({ settings, host }: Survey): Set<string | undefined> {
  const deadLetters = [...settings.values()].map((each) => ({
    exchange: each['dead-letter-exchange']?.value,
    routing_key: each['dead-letter-routing-key']?.value,
  }));
  const onward = host.consumers.flatMap(({ park, publish }) => [park, publish === 'reply_to' ? undefined : publish]);
  return new Set(
    [...deadLetters, ...onward].map((to) => (to?.exchange === DEFAULT_EXCHANGE ? to.routing_key : undefined)),
  );
}

/** Every key or pattern matches some message. */
function plainlyOpen({ from: { exchange } }: Link): boolean {
  return !exchange!.internal && ['direct', 'topic', 'fanout'].includes(exchange!.type);
}

function isReachable(survey: Survey, queue: Place): boolean {
  const upstream = new Set([queue]);
  for (const place of upstream) {
    const isSource = place.exchange && (!place.exchange.internal || survey.deadLetterExchanges.has(place.name));
    if (isSource && survey.solver.possible(survey.reaching(place, queue))) return true;
    // The broker itself publishes to its internal exchanges, such as amq.rabbitmq.trace.
    if (place.exchange?.internal && isReserved(place.name)) return true;
    survey.logic.work.spend(place.into.length);
    if (!isSource) for (const { from } of place.into) upstream.add(from);
  }
  return false;
}
