import type { ReactNode } from 'react';
import { Toolbar } from '../canvas/Toolbar.tsx';
import { ViewControls } from '../canvas/ViewControls.tsx';
import { Dialogs } from '../dialogs/Dialogs.tsx';
import { SidePanel } from '../panels/SidePanel.tsx';
import { RunBar } from '../run/RunBar.tsx';
import { FileIntake } from './FileIntake.tsx';
import { Header } from './Header.tsx';
import { Stage } from './Stage.tsx';

export function App(): ReactNode {
  return (
    <div className="flex h-dvh flex-col">
      <Header />
      <div className="flex min-h-0 flex-1 max-md:flex-col">
        <main className="flex min-h-0 min-w-0 flex-1 flex-col">
          <Stage>
            <Toolbar />
            <ViewControls />
          </Stage>
          <RunBar />
        </main>
        <aside
          aria-label="Details"
          className="flex shrink-0 flex-col bg-surface max-md:h-[34dvh] max-md:border-t md:w-80 md:border-l lg:w-95"
        >
          <SidePanel />
        </aside>
      </div>
      <Dialogs />
      <FileIntake />
    </div>
  );
}
