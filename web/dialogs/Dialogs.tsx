import { lazy, type ComponentType, type ReactNode } from 'react';
import { useView } from '../state/view.ts';
import { Guarded } from '../ui/Guarded.tsx';
import type { DialogName } from './names.ts';

const DIALOGS: Record<DialogName, ComponentType> = {
  palette: lazy(() => import('./PaletteDialog.tsx')),
  connect: lazy(() => import('./ConnectDialog.tsx')),
  shortcuts: lazy(() => import('./ShortcutsDialog.tsx')),
  documents: lazy(() => import('./DocumentsDialog.tsx')),
  share: lazy(() => import('./ShareDialog.tsx')),
  policies: lazy(() => import('./PoliciesDialog.tsx')),
  export: lazy(() => import('../transfer/ExportDialog.tsx')),
  import: lazy(() => import('../transfer/ImportDialog.tsx')),
  bindings: lazy(() => import('./BindingsDialog.tsx')),
  outline: lazy(() => import('./OutlineDialog.tsx')),
  compare: lazy(() => import('../compare/CompareDialog.tsx')),
  lessons: lazy(() => import('../lessons/LessonsDialog.tsx')),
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
