import { type ComponentType, type ReactNode } from 'react';
import { useView } from '../state/view.ts';
import { Guarded } from '../ui/Guarded.tsx';
import { onDemand } from '../ui/on-demand.tsx';
import type { DialogName } from './names.ts';

const DIALOGS: Record<DialogName, ComponentType> = {
  palette: onDemand(() => import('./PaletteDialog.tsx')),
  connect: onDemand(() => import('./ConnectDialog.tsx')),
  shortcuts: onDemand(() => import('./ShortcutsDialog.tsx')),
  documents: onDemand(() => import('./DocumentsDialog.tsx')),
  share: onDemand(() => import('./ShareDialog.tsx')),
  policies: onDemand(() => import('./PoliciesDialog.tsx')),
  export: onDemand(() => import('../transfer/ExportDialog.tsx')),
  import: onDemand(() => import('../transfer/ImportDialog.tsx')),
  bindings: onDemand(() => import('./BindingsDialog.tsx')),
  outline: onDemand(() => import('./OutlineDialog.tsx')),
  compare: onDemand(() => import('../compare/CompareDialog.tsx')),
  lessons: onDemand(() => import('../lessons/LessonsDialog.tsx')),
};

export function Dialogs(): ReactNode {
  const name = useView((view) => view.dialog);
  if (!name) return null;
  const Open = DIALOGS[name];
  return (
    <div key={name} className="fixed inset-x-0 top-16 z-40 mx-auto max-w-md">
      <Guarded name="This window">
        <Open />
      </Guarded>
    </div>
  );
}
