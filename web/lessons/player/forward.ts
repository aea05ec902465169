import { useDocument } from '../../state/document.ts';
import { reportError } from '../../state/notices.ts';
import { nextQuestion } from '../open-lesson.ts';
import { currentStep, goToStep, reveal, stepsOf, useSession } from '../session.ts';

export function skipAhead(): void {
  const { origin, progress } = useSession.getState();
  if (origin?.kind === 'practice') void nextQuestion(origin.name).catch(reportError);
  else if (progress.step < stepsOf(useDocument.getState().scenario).length) goToStep(progress.step + 1);
}

/** Shows a prediction's answer, or else moves on. */
export function goForward(): void {
  const step = currentStep();
  const { verdict, problem } = useSession.getState();
  if (step?.kind === 'predict' && !verdict && !problem) void reveal(step);
  else skipAhead();
}

export function goBack(): void {
  const { step } = useSession.getState().progress;
  if (step > 0) goToStep(step - 1);
}
