import { useEffect, type ReactNode } from 'react';
import { useDocument } from '../state/document.ts';
import { reportError } from '../state/notices.ts';
import { usePreview } from '../state/preview.ts';
import { useView } from '../state/view.ts';
import { Guarded } from '../ui/Guarded.tsx';
import { onDemand } from '../ui/on-demand.tsx';
import { useFraming } from './framing.ts';
import './lessons.css';
import { Player } from './player/Player.tsx';
import { begin, useSession } from './session.ts';

const Editor = onDemand(() => import('./editor/Editor.tsx'));

/** The player or the editor, beside the canvas of a document that has a lesson. */
export default function LessonPane(): ReactNode {
  const opening = useDocument((state) => state.opening);
  const isBegun = useSession((session) => session.opening === opening);
  const editing = useSession(({ progress }) => progress.editing);
  const showsDetails = useSession((session) => session.showsDetails);
  const concealed = usePreview((state) => state.concealed);
  useEffect(() => {
    if (!isBegun) void begin().catch(reportError);
  }, [isBegun, opening]);
  useEffect(
    () =>
      useView.subscribe(({ selection }, before) => {
        if (selection !== before.selection && !usePreview.getState().concealed)
          useSession.setState({ showsDetails: selection.nodes.size + selection.edges.size > 0 });
      }),
    [],
  );
  useFraming(`${opening} ${concealed}`);

  return (
    <section
      aria-label="Lesson"
      className="lesson-pane"
      data-details={showsDetails || undefined}
      data-concealed={concealed || undefined}
    >
      <Guarded name="The lesson">{isBegun && (editing ? <Editor /> : <Player />)}</Guarded>
    </section>
  );
}
