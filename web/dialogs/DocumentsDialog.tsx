import { Download, FileOutput, FilePlus, FolderOpen, Trash2 } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { runCommand } from '../commands/commands.ts';
import { TitleField } from '../panels/inspect/TitleField.tsx';
import { messageOf, reportError } from '../state/notices.ts';
import { closeDialog } from '../state/view.ts';
import { forget, saveNow, unsavedDocuments, useSaveStatus } from '../storage/autosave.ts';
import { deleteDocument, listDocuments } from '../storage/documents.ts';
import { openBlank, openStored } from '../storage/open.ts';
import { Dialog } from '../ui/Dialog.tsx';

const when = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

const ACTIONS = [
  ['new', FilePlus, 'New'],
  ['open', FolderOpen, 'Open a file'],
  ['save', Download, 'Save as a file'],
  ['export', FileOutput, 'Export'],
] as const;

interface Listing {
  readonly documents: readonly { id: string; title: string; savedAt: number; isUnsaved?: boolean }[];
  /** Why the stored ones could not be listed. */
  readonly failure?: string;
}

/** What could not be saved is listed too, so that there is a way back to it. */
async function list(): Promise<Listing> {
  await saveNow();
  const unsaved = new Map(
    unsavedDocuments().map(({ slot: { id }, title, savedAt }) => [id, { id, title, savedAt, isUnsaved: true }]),
  );
  try {
    return { documents: [...unsaved.values(), ...(await listDocuments()).filter(({ id }) => !unsaved.has(id))] };
  } catch (error) {
    return { documents: [...unsaved.values()], failure: messageOf(error) };
  }
}

export default function DocumentsDialog(): ReactNode {
  const { id: openId, status } = useSaveStatus();
  const [listed, setListed] = useState<Listing>();
  const [doomed, setDoomed] = useState<string>();

  useEffect(() => {
    void list().then(setListed);
    // oxlint-disable-next-line react/exhaustive-deps -- a save changes what is listed
  }, [status]);

  const remove = async (id: string): Promise<void> => {
    if (id === openId) openBlank();
    await saveNow();
    for (const { slot } of unsavedDocuments()) if (slot.id === id) forget(slot);
    if (!listed?.failure) await deleteDocument(id);
    // The room that was freed may be enough for a save that failed.
    setListed(await list());
  };

  return (
    <Dialog title="Documents" onClose={closeDialog}>
      <TitleField />
      <div className="flex flex-wrap gap-2">
        {ACTIONS.map(([id, Icon, label]) => (
          <button
            key={id}
            className="button"
            onClick={() => {
              closeDialog();
              runCommand(id);
            }}
          >
            <Icon size={14} /> {label}
          </button>
        ))}
      </div>
      <section>
        <h3 className="mb-1.5 text-xs font-medium text-muted">Saved in this browser</h3>
        {listed?.failure && <p className="text-miss">This browser’s storage is not available: {listed.failure}</p>}
        {listed?.documents.length === 0 && !listed.failure && (
          <p className="text-muted">Nothing yet. A document is saved on its first edit.</p>
        )}
        <ul className="-mx-2">
          {listed?.documents.map(({ id, title, savedAt, isUnsaved }) => (
            <li key={id} className="flex items-center gap-1">
              <button
                className="button-quiet h-9 min-w-0 flex-1 justify-start"
                aria-current={id === openId}
                onClick={() => {
                  closeDialog();
                  if (id !== openId) openStored(id).catch(reportError);
                }}
              >
                <span className="truncate">{title}</span>
                {id === openId && <span className="rounded bg-accent-soft px-1.5 text-xs text-accent">open</span>}
                <span className="ml-auto pl-3 text-xs font-normal text-muted">
                  {isUnsaved ? <span className="text-miss">not saved</span> : savedAt > 0 && when.format(savedAt)}
                </span>
              </button>
              {doomed === id ? (
                <button
                  autoFocus
                  className="button text-miss"
                  onBlur={() => setDoomed(undefined)}
                  onClick={() => void remove(id).catch(reportError)}
                >
                  Delete for good
                </button>
              ) : (
                <button
                  className="button-quiet w-8 px-0 text-muted"
                  aria-label={`Delete ${title}`}
                  onClick={() => setDoomed(id)}
                >
                  <Trash2 size={14} />
                </button>
              )}
            </li>
          ))}
        </ul>
      </section>
    </Dialog>
  );
}
