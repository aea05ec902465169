import { say } from '../../explain/sentence.ts';
import { BUILT_IN_EXCHANGES } from '../../scenario/built-ins.ts';
import { takenNames } from '../../scenario/edits/nodes.ts';
import type { Exchange } from '../../scenario/model.ts';
import { freeName, isReserved, isServerNamed } from '../../scenario/names.ts';
import { utf8Length } from '../../simulation/size.ts';
import { describeExchange } from '../describe-message.ts';
import { fix } from '../fix.ts';
import { aboutBinding, aboutNode, type Problem } from '../problem.ts';
import type { Survey } from '../survey.ts';

const MOST_BYTES = 255;
const isTooLong = (text: string): boolean => utf8Length(text) > MOST_BYTES;
/** Made by the broker itself when it logs to an exchange, or by its event plugin. */
const BROKER_EXCHANGES = ['amq.rabbitmq.log', 'amq.rabbitmq.event'];

export function* names({ host, queues }: Survey): Generator<Problem> {
  const consumed = new Set(host.consumers.flatMap((consumer) => consumer.queues));
  for (const kind of ['exchange', 'queue'] as const) {
    const taken = takenNames(host, kind);
    for (const item of host[`${kind}s`]) {
      const { name } = item;
      if (isTooLong(name)) {
        const sentence = say`The name of ${[kind]} ${name} is longer than ${MOST_BYTES} bytes, so no client can use it.`;
        yield { code: 'name-too-long', severity: 'error', ...aboutNode(kind, name), sentence };
      }
      if ('type' in item && BUILT_IN_EXCHANGES.has(name)) yield* redeclared(item);
      else if ('exclusive' in item && isServerNamed(name)) {
        if (!item.exclusive && !consumed.has(name)) yield serverNamed(name, queues.get(name)!.into.length > 0);
      } else if (isReserved(name) && !(kind === 'exchange' && BROKER_EXCHANGES.includes(name))) {
        const to = freeName(name.replace(/^(amq\.)+/, '') || kind, taken);
        yield {
          code: 'reserved-name',
          severity: 'error',
          ...aboutNode(kind, name),
          sentence: say`RabbitMQ refuses to declare the ${[kind]} ${name}, and an import skips it: names that start with ${'amq.'} are reserved.`,
          fix: fix(say`Rename it to ${to}`, { do: 'rename', kind, from: name, to }),
        };
      }
    }
  }
  for (const [index, binding] of host.bindings.entries()) {
    if (!isTooLong(binding.routing_key)) continue;
    const sentence = say`The key of the binding from ${binding.source} to ${binding.destination} is longer than ${MOST_BYTES} bytes, the most that AMQP can carry.`;
    yield { code: 'key-too-long', severity: 'error', ...aboutBinding(binding, index), sentence };
  }
}

function* redeclared({ name, type }: Exchange): Generator<Problem> {
  const actual = BUILT_IN_EXCHANGES.get(name)!.type;
  if (type === actual) return;
  yield {
    code: 'built-in-redeclared',
    severity: 'error',
    ...aboutNode('exchange', name),
    sentence: say`RabbitMQ refuses to declare ${describeExchange(name)} as ${type}, and an import skips it: it is built in and stays ${actual}.`,
    fix: fix(say`Make it ${actual}`, { do: 'update-exchange', name, change: { type: actual } }),
  };
}

function serverNamed(name: string, isBound: boolean): Problem {
  return {
    code: 'server-named-queue',
    severity: isBound ? 'warning' : 'note',
    ...aboutNode('queue', name),
    sentence: say`A broker named the queue ${name} for a client, and it cannot be declared again. An import skips it${[isBound ? ' and then fails on its bindings' : '']}.`,
  };
}
