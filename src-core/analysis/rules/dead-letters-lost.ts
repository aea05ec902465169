import { nameList, say } from '../../explain/sentence.ts';
import { routingType } from '../../routing/exchange-types/index.ts';
import { DEFAULT_EXCHANGE } from '../../scenario/built-ins.ts';
import { isReserved } from '../../scenario/names.ts';
import {
  asDeadLetter,
  DEAD_LETTER_TOPIC,
  deadLetter,
  deathExample,
  deaths,
  pathOf,
  type Death,
} from '../dead-letters.ts';
import { describeExchange, describeMessage } from '../describe-message.ts';
import { fix, type Fix } from '../fix.ts';
import { NOTHING } from '../logic/formula.ts';
import { aboutNode, type Problem } from '../problem.ts';
import type { Place } from '../routes.ts';
import type { Survey } from '../survey.ts';

export function deadLettersLost(survey: Survey): Iterable<Problem> {
  const worst = new Map<Place, Problem>();
  for (const death of deaths(survey)) {
    const known = worst.get(death.queue);
    if (known?.severity === 'warning') continue;
    const problem = survey.decide(death.queue, DEAD_LETTER_TOPIC, () => loss(survey, death));
    if (problem && (!known || problem.severity === 'warning')) worst.set(death.queue, problem);
  }
  return worst.values();
}

function loss(survey: Survey, death: Death): Problem | undefined {
  const { logic, solver } = survey;
  const { queue, exchange, entrance, earlier, messages, targets } = death;
  if ([...targets.values()].includes(messages)) return undefined;
  const isPartial = targets.size > 0;
  // A waiting queue of a retry loop is bound widely, but only dead letters come to it, and those are followed too.
  if (isPartial && earlier.length === 0 && death.reason === 'expired' && survey.deadLetterExchanges.has(entrance.name))
    return undefined;

  const lost = logic.and([messages, logic.not(asDeadLetter(survey, death, survey.kept(exchange)))]);
  const example = deathExample(survey, death, lost, (_, message) => survey.loses(deadLetter(death, message)));
  if (!example) return undefined;
  // Where any key can come in, the topology does not say which keys are really sent.
  const takesAnyKey = solver.keys.withKey(messages, solver.filler) !== NOTHING;
  const letter = describeMessage({ ...example, routing_key: deadLetter(death, example).routing_key });
  const history = earlier.length > 0 ? say` after it has died in ${nameList(pathOf(death).slice(0, -1))}` : [];
  return {
    code: 'dead-letters-lost',
    severity: isPartial && takesAnyKey ? 'note' : 'warning',
    ...aboutNode('queue', queue.name),
    sentence: say`A message that dies in ${queue.name}${history} is lost if it leaves with ${letter}: ${describeExchange(exchange.name)} routes that to no queue.`,
    example,
    fix: remedy(survey, death),
  };
}

function remedy({ host, router }: Survey, { queue: { name }, exchange, key }: Death): Fix | undefined {
  if (exchange.name === DEFAULT_EXCHANGE)
    return key && !isReserved(key) ? fix(say`Add the queue ${key}`, { do: 'add-queue', name: key }) : undefined;
  const [index, ...others] = router.bindingsOf(exchange.name).slice(0, 2);
  const bindsBy = routingType(exchange.exchange!)?.bindsBy;
  if (index === undefined || others.length > 0 || (bindsBy !== 'key' && bindsBy !== 'pattern')) return undefined;
  const { routing_key: value, destination, destination_type } = host.bindings[index]!;
  if (destination_type !== 'queue' || destination === name || /[*#]/.test(value)) return undefined;
  return fix(
    value === '' ? say`Dead-letter with the empty key` : say`Dead-letter with the key ${value}`,
    // RabbitMQ takes the key as an argument only beside the exchange, even when a policy names that.
    { do: 'set', kind: 'queue', name, key: 'x-dead-letter-exchange', value: exchange.name },
    { do: 'set', kind: 'queue', name, key: 'x-dead-letter-routing-key', value },
  );
}
