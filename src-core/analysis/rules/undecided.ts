import { say } from '../../explain/sentence.ts';
import type { Problem } from '../problem.ts';
import type { Survey } from '../survey.ts';

export function* undecided(survey: Survey): Generator<Problem> {
  for (const [{ name, id }, topics] of survey.undecided)
    yield {
      code: 'not-decided',
      severity: 'note',
      subject: name,
      node: id,
      sentence: say`Not decided for ${name}: ${[[...topics].join('; ')]}. There may be a problem that Warren could neither show nor rule out within its work limit.`,
    };
}
