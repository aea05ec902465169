import { ExternalLink, ListTree, PanelRight } from 'lucide-react';
import { useEffect, useState, type ReactNode, type SyntheticEvent } from 'react';
import { fit, useCamera } from '../canvas/camera.ts';
import { Toolbar } from '../canvas/Toolbar.tsx';
import { ViewControls } from '../canvas/ViewControls.tsx';
import { CommandButton } from '../commands/CommandButton.tsx';
import { Dialogs } from '../dialogs/Dialogs.tsx';
import { Workspace } from '../shell/Workspace.tsx';
import { titleOf, useDocument } from '../state/document.ts';
import './embed.css';

/** The canvas cannot cancel a gesture that it never hears of, so the page around scrolls. A tap is still a click. */
function leaveToPage(event: SyntheticEvent): void {
  if (!(event.target as Element).closest('.react-flow__handle')) event.stopPropagation();
}

/** Warren inside someone else's page. */
export function Embed(): ReactNode {
  const title = useDocument(({ scenario }) => titleOf(scenario));
  const hasLesson = useDocument(({ scenario }) => scenario.lesson !== undefined);
  const [showsPanels, setShowsPanels] = useState(false);
  const size = useCamera(({ width, height }) => `${width} ${height}`);
  useEffect(() => fit(0), [size]);
  return (
    <div
      className="embed flex h-dvh flex-col"
      data-compact={(!hasLesson && !showsPanels) || undefined}
      onWheelCapture={(event) => event.ctrlKey || event.stopPropagation()}
      onTouchStartCapture={leaveToPage}
      onPointerDownCapture={(event) => event.pointerType === 'touch' && leaveToPage(event)}
    >
      <header className="flex h-10 shrink-0 items-center gap-1 border-b bg-surface pr-1 pl-3">
        <title>{`${title} · Warren`}</title>
        <img src="./icon.svg" alt="" width={18} height={18} />
        <h1 className="ml-1 min-w-0 flex-1 truncate font-semibold">{title}</h1>
        <CommandButton id="outline" icon={ListTree} title="Outline: the canvas as text" />
        {!hasLesson && (
          <button className="button-quiet" aria-pressed={showsPanels} onClick={() => setShowsPanels(!showsPanels)}>
            <PanelRight size={14} className="max-sm:hidden" /> Explain
          </button>
        )}
        <a className="button-quiet text-accent" href={location.pathname + location.hash} target="_blank">
          Open in Warren <ExternalLink size={13} />
        </a>
      </header>
      <Workspace>
        {hasLesson ? <Toolbar /> : <span />}
        <ViewControls />
      </Workspace>
      <Dialogs />
    </div>
  );
}
