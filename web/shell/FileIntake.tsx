import { useEffect, useState, type ReactNode } from 'react';
import { FILE_INPUT_ID } from '../commands/commands.ts';
import { openFile } from '../storage/open.ts';

/** The file picker, and dropping a file anywhere on the page. */
export function FileIntake(): ReactNode {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    const hover = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      setOver(!event.defaultPrevented);
      event.preventDefault();
    };
    const drop = (event: DragEvent): void => {
      const file = event.dataTransfer?.files[0];
      setOver(false);
      // A dialog that asks for a file has taken it.
      if (!file || event.defaultPrevented) return;
      event.preventDefault();
      // What is being typed belongs to the document that is about to be left.
      (document.activeElement as HTMLElement | null)?.blur();
      void openFile(file);
    };
    addEventListener('dragover', hover, { signal });
    addEventListener('dragleave', ({ relatedTarget }) => relatedTarget ?? setOver(false), { signal });
    addEventListener('drop', drop, { signal });
    return () => listening.abort();
  }, []);

  return (
    <>
      <input
        id={FILE_INPUT_ID}
        type="file"
        hidden
        onChange={({ target }) => {
          const file = target.files?.[0];
          target.value = '';
          if (file) void openFile(file);
        }}
      />
      {isOver && (
        <div className="pointer-events-none fixed inset-3 z-50 grid place-items-center rounded-2xl border-2 border-dashed border-accent bg-surface/90 text-base font-semibold">
          Drop a definitions or scenario file to open it
        </div>
      )}
    </>
  );
}
