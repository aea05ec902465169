import { loosely } from '../../explain/near-misses.ts';
import { say } from '../../explain/sentence.ts';
import { BUILT_IN_EXCHANGES } from '../../scenario/built-ins.ts';
import { DELAYED_TYPE, EXCHANGE_TYPES, routingType } from '../../routing/exchange-types/index.ts';
import { textField } from '../../scenario/table.ts';
import { fix } from '../fix.ts';
import { aboutNode, type Problem } from '../problem.ts';
import type { Survey } from '../survey.ts';

export function* exchangeTypes({ host }: Survey): Generator<Problem> {
  for (const exchange of host.exchanges) {
    const { name, type } = exchange;
    if (routingType(exchange) || BUILT_IN_EXCHANGES.has(name)) continue;
    const about = aboutNode('exchange', name);
    if (type === DELAYED_TYPE && textField(exchange.arguments, 'x-delayed-type') === undefined) {
      const sentence = say`RabbitMQ refuses the exchange ${name}: a delayed exchange needs ${'x-delayed-type'} to say how it routes.`;
      yield { code: 'missing-argument', severity: 'error', ...about, sentence };
    } else if (type.startsWith('x-')) {
      const sentence = say`Warren does not simulate the type ${type}. It keeps ${name} and its bindings, but says nothing about messages that pass through it.`;
      yield { code: 'unsimulated-type', severity: 'note', ...about, sentence };
    } else {
      const meant = EXCHANGE_TYPES.find((known) =>
        [loosely(type), `${loosely(type)}s`, `x-${type}`].includes(known.name),
      );
      yield {
        code: 'unknown-exchange-type',
        severity: 'error',
        ...about,
        sentence: say`RabbitMQ refuses the exchange ${name}: it has no type ${type}, and plugins’ types start with ${'x-'}.`,
        fix: meant && fix(say`Make it ${meant.name}`, { do: 'update-exchange', name, change: { type: meant.name } }),
      };
    }
  }
}
