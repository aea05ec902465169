import type { Host } from '../scenario/model.ts';
import { SEVERITIES, type Problem } from './problem.ts';
import { RULES } from './rules/index.ts';
import { Survey } from './survey.ts';

/** Errors first, then warnings, then notes. */
export function findProblems(host: Host): Problem[] {
  const survey = new Survey(host);
  const problems = RULES.flatMap((rule) => [...rule(survey)]);
  return SEVERITIES.flatMap((severity) => problems.filter((problem) => problem.severity === severity));
}
