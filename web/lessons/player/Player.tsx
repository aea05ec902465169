import { ArrowLeft, ArrowRight, Pencil, Presentation } from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';
import type { LessonStep } from '../../../src-core/scenario/model.ts';
import { CommandButton } from '../../commands/CommandButton.tsx';
import { IS_EMBEDDED } from '../../embed/address.ts';
import { titleOf, useDocument } from '../../state/document.ts';
import { reportError } from '../../state/notices.ts';
import { onDemand } from '../../ui/on-demand.tsx';
import { DetailsSwitch } from '../DetailsSwitch.tsx';
import { KINDS } from '../kinds.ts';
import { LeaveButton } from '../LeaveButton.tsx';
import { Markdown } from '../Markdown.tsx';
import { editLesson, endPreview } from '../open-lesson.ts';
import { usePresenting } from '../presenting.ts';
import { goToStep, stepsOf, useSession } from '../session.ts';
import { Challenge } from './Challenge.tsx';
import { Finish } from './Finish.tsx';
import { goBack, goForward, skipAhead } from './forward.ts';
import { Prediction } from './Prediction.tsx';

const RoutingCost = onDemand(() => import('./RoutingCost.tsx'));

export function Player(): ReactNode {
  const steps = useDocument(({ scenario }) => stepsOf(scenario));
  const opening = useSession((session) => session.opening);
  const index = useSession(({ progress }) => progress.step);
  const isPractice = useSession(({ origin }) => origin?.kind === 'practice');
  const step = steps[index];
  return (
    <>
      <Heading />
      {!isPractice && <StepMarks steps={steps} />}
      <Page key={opening} step={step} place={`${index + 1} of ${steps.length}`} />
      {step && <Footer step={step} isLast={index === steps.length - 1} />}
    </>
  );
}

function Heading(): ReactNode {
  const title = useDocument(({ scenario }) => titleOf(scenario));
  const origin = useSession((session) => session.origin);
  return (
    <div className="lesson-heading">
      <h2 className="min-w-0 flex-1 truncate font-semibold" title={title}>
        {title}
      </h2>
      <DetailsSwitch />
      {!IS_EMBEDDED && (
        <div className="flex items-center">
          <CommandButton id="present" icon={Presentation} className="button-quiet text-muted max-md:hidden" />
          {origin?.kind === 'preview' ? (
            <button
              className="button button-small ml-1"
              onClick={() => void endPreview(origin.name).catch(reportError)}
            >
              End preview
            </button>
          ) : (
            <>
              <button
                className="button-quiet w-8 px-0 text-muted max-md:hidden"
                aria-label="Edit this lesson"
                title="Edit this lesson"
                onClick={editLesson}
              >
                <Pencil size={14} />
              </button>
              <LeaveButton />
            </>
          )}
        </div>
      )}
    </div>
  );
}

function StepMarks({ steps }: { steps: readonly LessonStep[] }): ReactNode {
  const { step: current, results } = useSession((session) => session.progress);
  return (
    <nav aria-label="Steps" className="flex max-h-18 shrink-0 flex-wrap gap-x-1 overflow-y-auto px-4">
      {steps.map(({ title }, at) => (
        <button
          key={at}
          className="step-mark"
          aria-label={`Go to step ${at + 1}${at in results ? ', done' : ''}`}
          aria-current={at === current ? 'step' : undefined}
          data-done={at in results || undefined}
          title={title}
          onClick={() => at !== current && goToStep(at)}
        />
      ))}
    </nav>
  );
}

function Page({ step, place }: { step: LessonStep | undefined; place: string }): ReactNode {
  const { origin, progress } = useSession();
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    // An embed that took the focus as it loaded would pull the reader away from the page around it.
    if (!IS_EMBEDDED || document.hasFocus()) heading.current!.focus({ preventScroll: true });
  }, []);
  const isPractice = origin?.kind === 'practice';
  const score = progress.asked > 0 ? `${progress.right} of ${progress.asked} right so far` : 'Practice';
  const number = progress.asked + Number(!(0 in progress.results));
  return (
    <div className="lesson-page" role="group" aria-label="This step" tabIndex={0}>
      <h3 ref={heading} tabIndex={-1} className="outline-none">
        {step && (
          <span className="block text-xs font-medium text-muted">
            {isPractice ? score : `Step ${place} · ${KINDS[step.kind].name}`}{' '}
          </span>
        )}
        <span className="text-[17px] leading-6 font-semibold wrap-anywhere">
          {isPractice ? `Question ${number}` : step ? step.title : 'That is the end of this lesson'}
        </span>
      </h3>
      {step ? <Markdown>{step.text}</Markdown> : <Finish />}
      {step?.kind === 'read' && step.widget === 'routing-cost' && <RoutingCost />}
      {step?.kind === 'predict' && <Prediction step={step} />}
      {step?.kind === 'build' && <Challenge step={step} />}
    </div>
  );
}

function Footer({ step, isLast }: { step: LessonStep; isLast: boolean }): ReactNode {
  const { origin, progress, picks, verdict } = useSession();
  const presenting = usePresenting();
  const isAsking = step.kind === 'predict' && !verdict;
  const isOpen = isAsking || (step.kind === 'build' && !(progress.step in progress.results));
  const canGo = isAsking ? picks !== undefined || presenting : !isOpen;
  const onward = origin?.kind === 'practice' ? 'Next question' : isLast ? 'Finish' : 'Next';
  return (
    <div className="flex shrink-0 items-center gap-1.5 border-t px-4 py-2">
      {progress.step > 0 && (
        <button className="button" onClick={goBack}>
          <ArrowLeft size={14} /> Back
        </button>
      )}
      <span className="flex-1" />
      {isOpen && (
        <button className="button-quiet text-muted" onClick={skipAhead}>
          Skip
        </button>
      )}
      <button className="button-primary" disabled={!canGo} onClick={goForward}>
        {isAsking ? (picks || !presenting ? 'Check' : 'Show the answer') : onward}
        {!isAsking && <ArrowRight size={14} />}
      </button>
    </div>
  );
}
