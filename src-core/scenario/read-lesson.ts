import { InputError, withPlace } from './input-error.ts';
import type { Host, Lesson, LessonStep } from './model.ts';
import { lesson, lessonStep } from './schema/lesson.ts';
import { isTable, type Table } from './table.ts';
import { validate } from './validate.ts';

type CanvasLoader = (canvas: Table) => Host;

export function readLesson(input: unknown, loadCanvas: CanvasLoader): Lesson {
  const { summary, steps } = validate(lesson, input, () => 'lesson');
  return { summary, steps: steps.map((step, index) => readStep(step, `lesson.steps[${index}]`, loadCanvas)) };
}

function readStep(input: unknown, place: string, loadCanvas: CanvasLoader): LessonStep {
  const { canvas, ...step } = validate(lessonStep, input, () => place);
  if (canvas === undefined) return step;
  if (!isTable(canvas) || 'lesson' in canvas)
    throw new InputError(`${place}.canvas must be a scenario without a lesson of its own.`);
  try {
    return { ...step, canvas: loadCanvas(canvas) };
  } catch (error) {
    throw withPlace(`In ${place}.canvas`, error);
  }
}
