import type { ReactNode } from 'react';
import { Canvas } from '../canvas/Canvas.tsx';
import { useEditing } from '../commands/with-editing.ts';
import { PublishBar } from '../publish/PublishBar.tsx';
import { usePreview } from '../state/preview.ts';
import { useView } from '../state/view.ts';
import { Guarded } from '../ui/Guarded.tsx';

import { Notices } from './Notices.tsx';

/** The canvas with what floats over it. `children` go along the top. */
export function Stage({ children }: { children?: ReactNode }): ReactNode {
  const prompt = useView((view) => view.prompt);
  const editing = useEditing((state) => state.editing);
  const concealed = usePreview((state) => state.concealed);
  return (
    <div className="relative isolate min-h-0 flex-1 bg-canvas">
      <div className="pointer-events-none absolute inset-x-2 top-2 z-10 flex flex-wrap items-start justify-between gap-2 sm:inset-x-4 sm:top-4">
        {children}
      </div>
      <Guarded name="The canvas">
        <Canvas />
      </Guarded>
      {editing && prompt !== undefined && <editing.KeyPrompt key={prompt} index={prompt} />}
      <div className="pointer-events-none absolute inset-2 bottom-4.5 z-10 flex items-end justify-center sm:inset-4 sm:bottom-5">
        {!concealed && <PublishBar />}
      </div>
      <Notices />
    </div>
  );
}
