import { currentHost, useDocument } from '../state/document.ts';
import { notify } from '../state/notices.ts';
import { download } from '../ui/download.ts';
import { files, playback } from '../worker/client.ts';
import { fileNameOf } from './file-name.ts';

export async function saveAsFile(): Promise<void> {
  const { scenario } = useDocument.getState();
  const host = currentHost();
  // The document is saved even if the run has crashed.
  const { designs, leftOut } = await playback.earlierDesigns().catch(() => ({ designs: [], leftOut: 'edits' }));
  if (host !== currentHost()) return saveAsFile();
  download(fileNameOf(scenario, 'json'), await files.writeText({ ...scenario, earlier: { host, designs } }));
  if (leftOut === 'edits') notify({ tone: 'info', text: 'The file replays the run on the design as it is now.' });
}
