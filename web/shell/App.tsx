import type { ReactNode } from 'react';
import { Toolbar } from '../canvas/Toolbar.tsx';
import { ViewControls } from '../canvas/ViewControls.tsx';
import { CommandButton } from '../commands/CommandButton.tsx';
import { Dialogs } from '../dialogs/Dialogs.tsx';
import { usePresenting } from '../lessons/presenting.ts';
import { Guarded } from '../ui/Guarded.tsx';
import { onDemand } from '../ui/on-demand.tsx';
import { FileIntake } from './FileIntake.tsx';
import { Header } from './Header.tsx';
import { Workspace } from './Workspace.tsx';

const PresenterBar = onDemand(() => import('../lessons/PresenterBar.tsx'));

export function App(): ReactNode {
  const presenting = usePresenting();
  return (
    <div className="flex h-dvh flex-col">
      <nav aria-label="Skip">
        <CommandButton id="outline" className="button-primary fixed top-2.5 left-2 z-50 not-focus:-translate-y-20">
          Skip to the outline: the canvas as text
        </CommandButton>
      </nav>
      <Guarded name="The header">{presenting ? <PresenterBar /> : <Header />}</Guarded>
      <Workspace>
        <Toolbar />
        <ViewControls />
      </Workspace>
      <Dialogs />
      <FileIntake />
    </div>
  );
}
