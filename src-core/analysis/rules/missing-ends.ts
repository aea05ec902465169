import { say } from '../../explain/sentence.ts';
import { routingType } from '../../routing/exchange-types/index.ts';
import { alternateExchange } from '../../scenario/settings.ts';
import { isReserved } from '../../scenario/names.ts';
import { describeBinding } from '../describe-message.ts';
import { fix, removeBinding, type Fix } from '../fix.ts';
import { byName } from '../known-messages.ts';
import { aboutBinding, aboutNode, type Problem } from '../problem.ts';
import type { Survey } from '../survey.ts';

export function* missingEnds(survey: Survey): Generator<Problem> {
  const { host, exchanges, queues, logic } = survey;
  for (const [index, binding] of host.bindings.entries()) {
    const { source, destination, destination_type, routing_key, arguments: given } = binding;
    const ends = [
      ['exchange', source],
      [destination_type, destination],
    ] as const;
    const missing = ends.find(([kind, name]) => !(kind === 'queue' ? queues : exchanges).has(name));
    if (!missing) continue;
    const [kind, name] = missing;
    const keyed = /[*#]/.test(routing_key) ? 'topic' : routing_key === '' ? 'fanout' : 'direct';
    const type = name !== source ? 'fanout' : Object.hasOwn(given, 'x-match') ? 'headers' : keyed;
    const hint = kind === 'exchange' ? say` If it is internal, a broker leaves it out of its exports.` : [];
    yield {
      code: 'missing-binding-end',
      severity: 'error',
      ...aboutBinding(binding, index),
      sentence: say`RabbitMQ refuses the ${describeBinding(binding)}: there is no ${[kind]} ${name}.${hint}`,
      fix: declare(kind, name, type) ?? removeBinding({ binding, index }),
    };
  }

  for (const place of exchanges.values()) {
    const { name } = place;
    const alternate = alternateExchange(place.exchange!, host.policies)?.value;
    if (!alternate || exchanges.has(alternate)) continue;
    // A policy for all exchanges also covers the built-in ones, used or not.
    if (isReserved(name) && place.out.size === 0) continue;
    yield {
      code: 'missing-alternate',
      severity: 'warning',
      ...aboutNode('exchange', name),
      sentence: say`The alternate exchange ${alternate} of ${name} does not exist, so messages that match no binding are lost.`,
      example:
        routingType(place.exchange!) &&
        survey.decide(place, 'which messages match no binding', () =>
          survey.publishTo(place, logic.not(survey.matched(place)), (each) => survey.loses(each)),
        ),
      fix: declare('exchange', alternate, 'fanout'),
    };
  }

  for (const [name, settings] of survey.settings) {
    const exchange = settings['dead-letter-exchange']?.value;
    if (exchange === undefined || exchanges.has(exchange) || settings.type === 'stream') continue;
    yield {
      code: 'missing-dead-letter-exchange',
      severity: 'warning',
      ...aboutNode('queue', name),
      sentence: say`The dead-letter exchange ${exchange} of ${name} does not exist, so its dead letters are lost.`,
      example: byName(name),
      fix: declare('exchange', exchange, 'fanout'),
    };
  }
}

function declare(kind: 'exchange' | 'queue', name: string, type: string): Fix | undefined {
  if (name === '' || isReserved(name)) return undefined;
  return kind === 'queue'
    ? fix(say`Add the queue ${name}`, { do: 'add-queue', name })
    : fix(say`Add the ${[type]} exchange ${name}`, { do: 'add-exchange', name, type });
}
