import { say } from '../../explain/sentence.ts';
import { isServerNamed } from '../../scenario/names.ts';
import { fix } from '../fix.ts';
import { aboutNode, type Problem } from '../problem.ts';
import { SETTING_RULES } from '../setting-rules.ts';
import type { Survey } from '../survey.ts';

const REPLICATED_FLAGS = [
  ['durable', true, 'transient'],
  ['auto_delete', false, 'auto-delete'],
  ['exclusive', false, 'exclusive'],
] as const;

export function* queueTypes({ host, settings }: Survey): Generator<Problem> {
  for (const queue of host.queues) {
    const { name } = queue;
    const { type, overflow } = settings.get(name)!;
    const about = aboutNode('queue', name);
    const noun = type === 'stream' ? 'a stream' : `a ${type} queue`;
    const refused = { code: 'unsupported-by-queue-type', severity: 'error', ...about } as const;

    for (const key of Object.keys(queue.arguments)) {
      if (!key.startsWith('x-') || (SETTING_RULES.get(key.slice(2))?.types.includes(type) ?? true)) continue;
      const sentence = say`RabbitMQ refuses ${name}: ${[noun]} cannot have ${key}.`;
      yield { ...refused, sentence, fix: fix(say`Remove ${key}`, { do: 'set', kind: 'queue', name, key }) };
    }
    for (const [flag, needed, word] of type === 'classic' ? [] : REPLICATED_FLAGS) {
      if (queue[flag] === needed) continue;
      const label = needed ? say`Make it durable` : say`Turn off ${[word]}`;
      const sentence = say`RabbitMQ refuses to declare ${name}: ${[noun]} cannot be ${[word]}.`;
      yield { ...refused, sentence, fix: fix(label, { do: 'update-queue', name, change: { [flag]: needed } }) };
    }
    if (type === 'quorum' && overflow?.value === 'reject-publish-dlx')
      yield {
        ...refused,
        severity: 'warning',
        sentence: say`The quorum queue ${name} does not support ${overflow.value}, so it will not refuse and dead-letter new messages when it is full.`,
      };
    if (type === 'classic' && !queue.durable && !queue.exclusive && !isServerNamed(name))
      yield {
        code: 'transient-queue',
        severity: 'warning',
        ...about,
        sentence: say`The queue ${name} is neither durable nor exclusive. RabbitMQ 4.3 refuses that unless the deprecated feature ${'transient_nonexcl_queues'} is permitted.`,
        fix: fix(say`Make it durable`, { do: 'update-queue', name, change: { durable: true } }),
      };
  }
}
