import { useEffect, type ReactNode } from 'react';
import { isTyping } from '../commands/shortcuts.ts';
import { seek, stepRun } from '../run/actions.ts';
import { titleOf, useDocument } from '../state/document.ts';
import { useRun } from '../state/run.ts';
import { useView } from '../state/view.ts';
import { DetailsSwitch } from './DetailsSwitch.tsx';
import { useFraming } from './framing.ts';
import './lessons.css';
import { goBack, goForward } from './player/forward.ts';
import { togglePresenting } from './presenting.ts';
import { useSession } from './session.ts';

function stepRunBack(): void {
  const { tick, firstTick } = useRun.getState();
  if (tick > firstTick) seek(tick - 1);
}

/** A presenter's clicker sends Page Down and Page Up. */
function onKey(event: KeyboardEvent, inLesson: boolean): void {
  const [forward, back] = inLesson ? [goForward, goBack] : [stepRun, stepRunBack];
  const { selection, dialog } = useView.getState();
  const hasSelection = selection.nodes.size + selection.edges.size > 0;
  const usesArrows = isTyping(event.target) || (event.target as Element).matches('[role=tab], [type=range]');
  const action = {
    PageDown: forward,
    PageUp: back,
    ...(!usesArrows && { ArrowRight: forward, ArrowLeft: back }),
    ...(!isTyping(event.target) && !hasSelection && { Escape: togglePresenting }),
  }[event.key];
  if (!action || dialog || event.altKey || event.metaKey) return;
  event.preventDefault();
  event.stopPropagation();
  action();
}

/** Takes the header's place while presenting. */
export default function PresenterBar(): ReactNode {
  const title = useDocument(({ scenario }) => titleOf(scenario));
  const hasLesson = useDocument(({ scenario }) => scenario.lesson !== undefined);
  const inLesson = useSession(({ progress }) => hasLesson && !progress.editing);
  useFraming(useDocument(({ opening }) => opening));
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKey(event, inLesson);
    addEventListener('keydown', listener, true);
    return () => removeEventListener('keydown', listener, true);
  }, [inLesson]);
  return (
    <header className="presenter-bar flex h-13 shrink-0 items-center gap-4 border-b bg-surface px-4">
      <title>{`${title} · Warren`}</title>
      <h1 className="min-w-0 flex-1 truncate text-xl font-bold">{title}</h1>
      <p className="text-muted max-md:hidden">
        <kbd className="key-cap">←</kbd> <kbd className="key-cap">→</kbd> step through the {inLesson ? 'lesson' : 'run'}
      </p>
      {hasLesson && <DetailsSwitch className="md:max-lg:hidden" />}
      <button className="button" onClick={togglePresenting}>
        Stop presenting <kbd className="key-cap">Esc</kbd>
      </button>
    </header>
  );
}
