import type { Host, Scenario } from '../scenario/model.ts';

/** What step `index` starts from if the learner has changed nothing: for jumping to a step, or starting it over. */
export function startingCanvas({ hosts, lesson }: Scenario, index: number): Host {
  return lesson?.steps.slice(0, index + 1).findLast(({ canvas }) => canvas)?.canvas ?? hosts[0];
}
