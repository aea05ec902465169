import { FileJson, History } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import { messageOf } from '../state/notices.ts';
import { closeDialog } from '../state/view.ts';
import { readFile } from '../storage/open.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { Field } from '../ui/fields.tsx';
import { files } from '../worker/client.ts';
import { compareWith, compareWithOpened } from './comparison.ts';

async function compareWithFile(file: File): Promise<void> {
  closeDialog();
  const opened = await readFile(file);
  if (opened) compareWith({ name: file.name, scenario: opened.scenario });
}

async function compareWithLink(link: string): Promise<void> {
  const { scenario } = await files.readLink(link.slice(link.indexOf('#') + 1));
  closeDialog();
  compareWith({ name: scenario.title ? `the link to “${scenario.title}”` : 'the link', scenario });
}

export default function CompareDialog(): ReactNode {
  const picker = useRef<HTMLInputElement>(null);
  const [link, setLink] = useState('');
  const [error, setError] = useState<string>();
  return (
    <Dialog title="Compare routing" onClose={closeDialog}>
      <p className="text-muted">
        Choose the “before”. Warren marks what differs on the canvas and lists the messages that now go elsewhere, and
        keeps doing so while you edit. Your document is not changed.
      </p>
      <div className="grid gap-2 sm:grid-cols-2">
        <button
          data-autofocus
          className="button h-11"
          onClick={() => {
            closeDialog();
            compareWithOpened();
          }}
        >
          <History size={15} />
          The document as opened
        </button>
        <button className="button h-11" onClick={() => picker.current!.click()}>
          <FileJson size={15} />A definitions or scenario file…
        </button>
        <input
          ref={picker}
          type="file"
          hidden
          onChange={({ target }) => target.files?.[0] && void compareWithFile(target.files[0])}
        />
      </div>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          compareWithLink(link).catch((thrown: unknown) => setError(messageOf(thrown)));
        }}
      >
        <Field label="Or paste a link">
          {(id) => (
            <div className="flex gap-2">
              <input
                id={id}
                className="input font-mono"
                autoComplete="off"
                spellCheck={false}
                aria-invalid={error !== undefined}
                value={link}
                onChange={({ target }) => {
                  setLink(target.value);
                  setError(undefined);
                }}
              />
              <button className="button" disabled={link.trim() === ''}>
                Compare
              </button>
            </div>
          )}
        </Field>
        {error && (
          <p role="alert" className="mt-1.5 text-miss">
            {error}
          </p>
        )}
      </form>
    </Dialog>
  );
}
