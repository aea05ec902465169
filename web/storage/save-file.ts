import { useDocument } from '../state/document.ts';
import { download } from '../ui/download.ts';
import { files } from '../worker/client.ts';
import { fileNameOf } from './autosave.ts';

export async function saveAsFile(): Promise<void> {
  const { scenario } = useDocument.getState();
  download(fileNameOf(scenario, 'json'), await files.writeText(scenario));
}
