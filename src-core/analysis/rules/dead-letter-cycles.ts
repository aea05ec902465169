import { say, type Sentence } from '../../explain/sentence.ts';
import type { DeathReason } from '../../simulation/letter.ts';
import { DEAD_LETTER_TOPIC, deathExample, deaths } from '../dead-letters.ts';
import { describeMessage } from '../describe-message.ts';
import { NOTHING, type Formula } from '../logic/formula.ts';
import { aboutNode, type Problem } from '../problem.ts';
import type { Survey } from '../survey.ts';

const VERBS: Record<DeathReason, string> = {
  expired: 'expires in',
  maxlen: 'overflows',
  delivery_limit: 'passes the delivery limit of',
  rejected: 'is rejected from',
};

export function* deadLetterCycles(survey: Survey): Generator<Problem> {
  const { solver } = survey;
  const reported = new Set<string>();
  for (const death of deaths(survey)) {
    const path = [...death.earlier, death];
    const unaided = path.slice(path.findLastIndex(({ reason }) => reason === 'rejected') + 1);
    const start = unaided.findLastIndex(({ queue }) => death.targets.has(queue));
    if (start < 0) continue;
    const cycle = unaided.slice(start);
    const { queue } = cycle[0]!;
    if (cycle.every((each) => reported.has(each.queue.name))) continue;
    const example = survey.decide(queue, DEAD_LETTER_TOPIC, () =>
      deathExample(survey, death, death.targets.get(queue)!, (queues) => queues.includes(queue.name)),
    );
    if (!example) continue;
    for (const each of cycle) reported.add(each.queue.name);
    const life = cycle.flatMap(
      (each, at): Sentence => say`${[at > 0 ? ', then ' : '']}${[VERBS[each.reason]]} ${each.queue.name}`,
    );
    // Where any key can come in and only some go round, the topology does not say that those are ever sent.
    const takesAnyKey = (formula: Formula): boolean => solver.keys.withKey(formula, solver.filler) !== NOTHING;
    const isCorner = takesAnyKey(path[0]!.messages) && !takesAnyKey(death.targets.get(queue)!);
    const which = isCorner ? say` with ${describeMessage(example)}` : [];
    yield {
      code: 'dead-letter-cycle',
      severity: isCorner ? 'note' : 'warning',
      ...aboutNode('queue', queue.name),
      sentence: say`A message${which} that ${life} is dropped instead of returning to ${queue.name}: RabbitMQ ends a dead-letter cycle in which no consumer rejected the message.`,
      example,
    };
  }
}
