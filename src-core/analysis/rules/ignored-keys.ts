import { say } from '../../explain/sentence.ts';
import { routingType } from '../../routing/exchange-types/index.ts';
import { describeBinding } from '../describe-message.ts';
import { changeBinding } from '../fix.ts';
import { aboutBinding, type Problem } from '../problem.ts';
import type { Survey } from '../survey.ts';

export function* ignoredKeys(survey: Survey): Generator<Problem> {
  for (const found of survey.bindingsBy('nothing', 'headers')) {
    const { binding, index, source } = found;
    const key = binding.routing_key;
    if (key === '') continue;
    // Some clients send the queue's name when they are given no key, and `#` asks for everything anyway.
    const isHarmless = key === binding.destination || key === '#';
    const otherKeys = survey.logic.not(survey.logic.keys({ keys: [key], wildcards: key !== '#' }));
    yield {
      code: 'ignored-key',
      severity: isHarmless ? 'note' : 'warning',
      ...aboutBinding(binding, index),
      sentence: say`The ${describeBinding(binding)} does not filter by its key: a ${[routingType(source.exchange!)!.name]} exchange ignores keys.`,
      example: survey.illustrate(found, 'takes', otherKeys),
      fix: changeBinding(say`Remove the key`, found, { routing_key: '' }),
    };
  }
}
