import { loosely } from '../../explain/near-misses.ts';
import { say } from '../../explain/sentence.ts';
import { weightIn } from '../../routing/exchange-types/consistent-hash.ts';
import { MATCH_MODES } from '../../routing/exchange-types/headers.ts';
import { topicWords } from '../../routing/exchange-types/topic.ts';
import { DEFAULT_EXCHANGE } from '../../scenario/built-ins.ts';
import { field, withField } from '../../scenario/table.ts';
import { describeBinding, describeValue } from '../describe-message.ts';
import { changeBinding, removeBinding } from '../fix.ts';
import { aboutBinding, type Problem } from '../problem.ts';
import type { Survey } from '../survey.ts';

const MOST_HASHES = 2;
const hashCount = (words: string[]): number => words.filter((word) => word === '#').length;

export function* refusedBindings(survey: Survey): Generator<Problem> {
  for (const [index, binding] of survey.host.bindings.entries()) {
    const toDefault = binding.destination_type === 'exchange' && binding.destination === DEFAULT_EXCHANGE;
    if (binding.source === DEFAULT_EXCHANGE || toDefault)
      yield {
        code: 'default-exchange-binding',
        severity: 'error',
        ...aboutBinding(binding, index),
        sentence: say`RabbitMQ refuses to declare the ${describeBinding(binding)}: the default exchange takes no bindings, and reaches each queue by its name.`,
        fix: removeBinding({ binding, index }),
      };
    const [nullName] =
      Object.entries(binding.arguments).find(([name, value]) => value === null && name !== 'x-match') ?? [];
    if (nullName !== undefined)
      yield {
        code: 'null-condition',
        severity: 'note',
        ...aboutBinding(binding, index),
        sentence: say`A client can declare the ${describeBinding(binding)}, but a definitions import fails on it, because ${nullName} is ${'null'}.`,
      };
  }

  for (const found of survey.bindingsBy('pattern')) {
    const { binding, index } = found;
    const words = topicWords(binding.routing_key);
    if (hashCount(words) <= MOST_HASHES) continue;
    const merged = words.filter((word, at) => word !== '#' || words[at - 1] !== '#');
    const routing_key = merged.join('.');
    yield {
      code: 'too-many-hashes',
      severity: 'error',
      ...aboutBinding(binding, index),
      sentence: say`RabbitMQ refuses the ${describeBinding(binding)}: since 4.3.5 a pattern may have at most two ${'#'}.`,
      fix: hashCount(merged) > MOST_HASHES ? undefined : changeBinding(say`Use ${routing_key}`, found, { routing_key }),
    };
  }

  for (const found of survey.bindingsBy('headers')) {
    const { binding, index } = found;
    const mode = field(binding.arguments, 'x-match');
    if (mode === undefined || MATCH_MODES.some((known) => known === mode)) continue;
    const meant = MATCH_MODES.find((known) => typeof mode === 'string' && known === loosely(mode));
    yield {
      code: 'invalid-x-match',
      severity: 'error',
      ...aboutBinding(binding, index),
      sentence: say`RabbitMQ refuses the ${describeBinding(binding)}: ${'x-match'} must be ${'all'}, ${'any'}, ${'all-with-x'} or ${'any-with-x'}, not ${describeValue(mode)}.`,
      fix:
        meant && changeBinding(say`Use ${meant}`, found, { arguments: withField(binding.arguments, 'x-match', meant) }),
    };
  }

  for (const found of survey.bindingsBy('weight')) {
    const { binding, index } = found;
    if ((weightIn(binding.routing_key) ?? 0) > 0) continue;
    yield {
      code: 'invalid-weight',
      severity: 'error',
      ...aboutBinding(binding, index),
      sentence: say`RabbitMQ refuses the ${describeBinding(binding)}: on a consistent-hash exchange the key is a weight, a whole number above 0.`,
      fix: changeBinding(say`Use the weight 1`, found, { routing_key: '1' }),
    };
  }
}
