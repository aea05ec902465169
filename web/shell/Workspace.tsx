import type { ReactNode } from 'react';
import { SidePanel } from '../panels/SidePanel.tsx';
import { RunBar } from '../run/RunBar.tsx';
import { useDocument } from '../state/document.ts';
import { usePreview } from '../state/preview.ts';
import { useImported } from '../storage/open.ts';
import { Guarded } from '../ui/Guarded.tsx';
import { onDemand } from '../ui/on-demand.tsx';
import { Stage } from './Stage.tsx';

const LessonPane = onDemand(() => import('../lessons/LessonPane.tsx'));
const ImportSummary = onDemand(() => import('../transfer/ImportSummary.tsx'));

/** The canvas and what stands beside it. `children` go along the top of the canvas. */
export function Workspace({ children }: { children?: ReactNode }): ReactNode {
  const hasLesson = useDocument(({ scenario }) => scenario.lesson !== undefined);
  const concealed = usePreview((state) => state.concealed);
  const imported = useImported((state) => state.imported);
  return (
    <div className="workspace grid min-h-0 flex-1 [grid-template:'stage'_minmax(0,1fr)_'details'_34dvh/minmax(0,1fr)] md:[grid-template:'stage_details'_minmax(0,1fr)/minmax(0,1fr)_20rem] lg:[grid-template:'stage_details'_minmax(0,1fr)/minmax(0,1fr)_23.75rem]">
      {hasLesson && (
        <Guarded name="The lesson">
          <LessonPane />
        </Guarded>
      )}
      <main className="flex min-h-0 min-w-0 flex-col [grid-area:stage]">
        <Stage>{children}</Stage>
        <RunBar />
      </main>
      <aside
        aria-label="Details"
        className="flex min-h-0 min-w-0 flex-col bg-surface [grid-area:details] max-md:border-t md:border-l"
      >
        {concealed ? (
          <p className="m-auto max-w-60 p-4 text-center text-muted">
            The explanation shows here once you have answered.
          </p>
        ) : (
          <SidePanel />
        )}
        {imported && (
          <Guarded name="The summary of the file">
            <ImportSummary imported={imported} />
          </Guarded>
        )}
      </aside>
    </div>
  );
}
