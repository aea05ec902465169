import { loosely } from '../../explain/near-misses.ts';
import { say } from '../../explain/sentence.ts';
import type { Exchange, Queue } from '../../scenario/model.ts';
import { fix, type Edit } from '../fix.ts';
import { aboutNode, type Problem } from '../problem.ts';
import { SETTING_RULES } from '../setting-rules.ts';
import type { Survey } from '../survey.ts';

export function* misnamedArguments({ host }: Survey): Generator<Problem> {
  for (const queue of host.queues)
    yield* misnamed('queue', queue, (stem) => (SETTING_RULES.has(stem) ? `x-${stem}` : undefined));
  for (const exchange of host.exchanges)
    yield* misnamed('exchange', exchange, (stem) => (stem === 'alternate-exchange' ? stem : undefined));
}

function* misnamed(
  kind: 'exchange' | 'queue',
  { name, arguments: given }: Exchange | Queue,
  properName: (stem: string) => string | undefined,
): Generator<Problem> {
  for (const [key, value] of Object.entries(given)) {
    const meant = properName(loosely(key).replaceAll('_', '-').replace(/^x-/, ''));
    if (meant === undefined || meant === key) continue;
    const removal: Edit = { do: 'set', kind, name, key };
    yield {
      code: 'misnamed-argument',
      severity: 'warning',
      ...aboutNode(kind, name),
      sentence: say`The argument ${key} of ${name} has no effect: RabbitMQ only reads ${meant}.`,
      fix: Object.hasOwn(given, meant)
        ? fix(say`Remove ${key}`, removal)
        : fix(say`Rename it to ${meant}`, removal, { do: 'set', kind, name, key: meant, value }),
    };
  }
}
