import { StrictMode, type ComponentType } from 'react';
import { createRoot } from 'react-dom/client';
import { followPicture } from './canvas/picture.ts';
import { listenToClipboard, listenToShortcuts } from './commands/shortcuts.ts';
import { loadEditing } from './commands/with-editing.ts';
import { IS_EMBEDDED } from './embed/address.ts';
import { startOffline } from './offline/start.ts';
import { driveRun } from './run/driver.ts';
import { followPreview } from './run/follow-preview.ts';
import { App } from './shell/App.tsx';
import { whenInUse } from './state/first-use.ts';
import { followDocument } from './state/follow-document.ts';
import { followScene } from './state/scene.ts';
import { followTheme } from './state/theme.ts';
import { startAutosave } from './storage/autosave.ts';
import { openAtStart } from './storage/open.ts';

// The build adds this list; see vite.config.ts.
document.head.append(document.querySelector<HTMLTemplateElement>('#worker-files')?.content ?? '');

followTheme();
driveRun();
followScene();
followDocument();
followPicture();
followPreview();

async function start(): Promise<ComponentType> {
  startAutosave();
  listenToShortcuts();
  listenToClipboard();
  startOffline();
  await openAtStart();
  // A failure here shows when an edit is tried.
  whenInUse(loadEditing).catch(() => {});
  return App;
}

// An embed has a start of its own, which keeps it away from the stored documents.
const starting = IS_EMBEDDED ? import('./embed/start.ts').then(({ startEmbed }) => startEmbed()) : start();

// Nothing can be edited, and so nothing saved, before the first document has loaded.
void starting.then((Page) =>
  createRoot(document.getElementById('root')!).render(
    <StrictMode>
      <Page />
    </StrictMode>,
  ),
);
