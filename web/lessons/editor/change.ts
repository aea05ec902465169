import type { LessonStep, Scenario } from '../../../src-core/scenario/model.ts';
import { editScenario, type EditOptions } from '../../state/document.ts';
import { stepsOf } from '../session.ts';

export function changeSteps(
  label: string,
  change: (scenario: Scenario) => readonly LessonStep[],
  options?: EditOptions,
): void {
  editScenario(
    label,
    (scenario) => ({ ...scenario, lesson: { ...scenario.lesson!, steps: change(scenario) } }),
    options,
  );
}

/** Changes fields of one step. Text that is being typed gives `typing`, and is then one step to undo. */
export type ChangeStep<Step> = (fields: Partial<Step> | ((step: Step) => Partial<Step>), typing?: string) => void;

export function stepChanger<Step extends LessonStep>(index: number): ChangeStep<Step> {
  return (fields, typing) =>
    changeSteps(
      'change the step',
      (scenario) =>
        stepsOf(scenario).map((step, at) =>
          at === index ? { ...step, ...(typeof fields === 'function' ? fields(step as Step) : fields) } : step,
        ),
      typing === undefined ? {} : { merge: `step ${index} ${typing}` },
    );
}
