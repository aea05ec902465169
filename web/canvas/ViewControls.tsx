import { Maximize, Minus, Plus, Redo2, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { CommandButton } from '../commands/CommandButton.tsx';

export function ViewControls(): ReactNode {
  return (
    <div
      role="group"
      aria-label="History and zoom"
      className="floating pointer-events-auto flex items-center p-1 max-sm:hidden"
    >
      <CommandButton id="undo" icon={Undo2} />
      <CommandButton id="redo" icon={Redo2} />
      <span className="mx-1 h-5 border-l" />
      <CommandButton id="zoom-out" icon={Minus} />
      <CommandButton id="zoom-in" icon={Plus} />
      <CommandButton id="fit" icon={Maximize} />
    </div>
  );
}
