import { say } from '../../explain/sentence.ts';
import { field, type Value } from '../../scenario/table.ts';
import { describeValue } from '../describe-message.ts';
import { fix } from '../fix.ts';
import { aboutNode, type Problem } from '../problem.ts';
import { meantValue, SETTING_RULES, TEXT, type Check } from '../setting-rules.ts';
import type { Survey } from '../survey.ts';

export function* argumentValues({ host }: Survey): Generator<Problem> {
  for (const { name, arguments: given } of host.exchanges)
    for (const [key, value] of Object.entries(given))
      yield* invalid('exchange', name, key, value, key === 'alternate-exchange' ? TEXT : undefined);

  for (const { name, arguments: given } of host.queues) {
    for (const [key, value] of Object.entries(given))
      yield* invalid('queue', name, key, value, key.startsWith('x-') ? SETTING_RULES.get(key.slice(2)) : undefined);
    const key = 'x-dead-letter-routing-key';
    if (field(given, key) !== undefined && field(given, 'x-dead-letter-exchange') === undefined)
      yield {
        code: 'missing-argument',
        severity: 'error',
        ...aboutNode('queue', name),
        sentence: say`RabbitMQ refuses the queue ${name}: it has ${key} without ${'x-dead-letter-exchange'}.`,
        fix: fix(say`Remove ${key}`, { do: 'set', kind: 'queue', name, key }),
      };
  }
}

function* invalid(
  kind: 'exchange' | 'queue',
  name: string,
  key: string,
  value: Value,
  check: Check | undefined,
): Generator<Problem> {
  const problem = { code: 'invalid-argument', severity: 'error', ...aboutNode(kind, name) } as const;
  if (value === null) {
    const sentence = say`An import fails on the ${[kind]} ${name}: its argument ${key} is ${'null'}.`;
    yield { ...problem, sentence, fix: fix(say`Remove ${key}`, { do: 'set', kind, name, key }) };
  } else if (check && !check.accepts(value)) {
    const meant = meantValue(check, value);
    yield {
      ...problem,
      // A quorum queue is declared whatever its delivery limit holds.
      ...(key === 'x-delivery-limit'
        ? {
            severity: 'warning',
            sentence: say`The ${key} of ${name} is ${describeValue(value)}, and should be ${[check.wanted]}.`,
          }
        : {
            sentence: say`RabbitMQ refuses the ${[kind]} ${name}: ${key} must be ${[check.wanted]}, not ${describeValue(value)}.`,
          }),
      fix:
        meant === undefined
          ? undefined
          : fix(say`Make it ${describeValue(meant)}`, { do: 'set', kind, name, key, value: meant }),
    };
  }
}
