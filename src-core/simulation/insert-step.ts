import type { Step } from '../scenario/model.ts';

/**
 * Adds a step at `time`, after the first `stepsPlayed` steps that are not waits. A wait is split or added as needed, so
 * every later step keeps its time.
 */
export function insertStep(steps: readonly Step[], stepsPlayed: number, time: number, step: Step): Step[] {
  const wait = (ms: number): Step[] => (ms > 0 ? [{ do: 'wait', ms }] : []);
  let clock = 0;
  let passed = 0;
  for (const [at, next] of steps.entries()) {
    if (next.do !== 'wait') {
      if (passed++ >= stepsPlayed && clock >= time) return steps.toSpliced(at, 0, step);
    } else if (passed >= stepsPlayed && clock + next.ms > time) {
      const before = Math.max(0, time - clock);
      return steps.toSpliced(at, 1, ...wait(before), step, ...wait(next.ms - before));
    } else clock += next.ms;
  }
  return [...steps, ...wait(time - clock), step];
}
