import { create } from 'zustand';
import type { Scenario } from '../../src-core/scenario/model.ts';
import { toFile } from '../../src-core/scenario/to-file.ts';
import { titleOf, useDocument } from '../state/document.ts';
import { dismiss, messageOf, notify } from '../state/notices.ts';
import { download } from '../ui/download.ts';
import { writeDocument, type DocumentSummary, type Save } from './documents.ts';
import { preferenceNames, readPreference, writePreference } from './preferences.ts';

/** Where the open document is stored, and what of it is not there yet. */
interface Slot {
  id: string;
  revisions: string[];
  unsaved: Scenario | undefined;
}

type SaveStatus = 'unedited' | 'saving' | 'saved' | 'failed';

const QUIET_MS = 250;
const RESCUE = 'rescue:';

export const useSaveStatus = create<{ status: SaveStatus; id: string }>(() => ({ status: 'unedited', id: '' }));

const randomId = (): string => crypto.getRandomValues(new Uint32Array(4)).join('-');

let slot: Slot = { id: randomId(), revisions: [], unsaved: undefined };
/** The open document's slot while it has changes, and those of documents left before a save succeeded. */
const unsavedSlots = new Set<Slot>();
let timer: number | undefined;
let writing: Promise<void> = Promise.resolve();

export function fileNameOf(scenario: Pick<Scenario, 'title'>, extension: string): string {
  return `${titleOf(scenario)
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, '-')
    .toLowerCase()}.${extension}`;
}

/** The document to come back to: this tab's own, or else the one last used in any tab. */
export function lastDocumentId(): string | undefined {
  return readPreference('document', 'sessionStorage') ?? readPreference('document');
}

/** Call before opening a document. Without a summary, it is stored as a new one on its first edit. */
export function beginDocument(stored?: DocumentSummary): void {
  void saveNow();
  slot = { id: stored?.id ?? randomId(), revisions: stored ? [stored.revision] : [], unsaved: undefined };
  useSaveStatus.setState({ status: stored ? 'saved' : 'unedited', id: slot.id });
  if (stored) remember(slot.id);
}

function remember(id: string): void {
  writePreference('document', id, 'sessionStorage');
  writePreference('document', id);
}

function prepare(target: Slot, scenario: Scenario): Save {
  const summary = { id: target.id, title: titleOf(scenario), savedAt: Date.now(), revision: randomId() };
  const follows = target.revisions;
  target.revisions = [...follows.slice(-20), summary.revision];
  return { summary, follows, text: JSON.stringify(toFile(scenario)) };
}

async function write(target: Slot): Promise<void> {
  const scenario = target.unsaved;
  if (!scenario) return;
  const save = prepare(target, scenario);
  try {
    const id = await writeDocument(save);
    dismiss(`unsaved ${target.id}`);
    writePreference(RESCUE + target.id, undefined);
    if (id !== target.id)
      notify({
        tone: 'warning',
        text: `“${save.summary.title}” was also changed in another tab. Both are kept: this tab now saves to its own copy.`,
      });
    target.id = id;
    if (target.unsaved === scenario) {
      target.unsaved = undefined;
      unsavedSlots.delete(target);
    }
    if (target !== slot) return;
    remember(id);
    useSaveStatus.setState({ status: target.unsaved ? 'saving' : 'saved', id });
  } catch (error) {
    target.revisions = [...save.follows];
    if (target === slot) useSaveStatus.setState({ status: 'failed' });
    const cause =
      error instanceof DOMException && error.name === 'QuotaExceededError'
        ? 'its storage is full'
        : `its storage is not available (${messageOf(error)})`;
    notify({
      id: `unsaved ${target.id}`,
      tone: 'error',
      text: `“${save.summary.title}” is not saved in this browser: ${cause}. Download it to keep your work.`,
      action: { label: 'Download', run: () => download(fileNameOf(scenario, 'json'), save.text) },
    });
  }
}

export function saveNow(): Promise<void> {
  clearTimeout(timer);
  for (const target of unsavedSlots) writing = writing.then(() => write(target));
  return writing;
}

/** A closing tab cannot wait for IndexedDB, so what is unsaved goes to web storage, which is synchronous. */
function rescue(): boolean {
  return [...unsavedSlots]
    .map((target) => writePreference(RESCUE + target.id, JSON.stringify(prepare(target, target.unsaved!))))
    .every(Boolean);
}

/** Moves what closed tabs left in web storage to where it belongs. */
export async function storeRescued(): Promise<void> {
  for (const name of preferenceNames(RESCUE)) {
    const save = JSON.parse(readPreference(name)!) as Save;
    const id = await writeDocument(save);
    if (lastDocumentId() === save.summary.id) remember(id);
    writePreference(name, undefined);
  }
}

export function startAutosave(): void {
  useDocument.subscribe(({ scenario, opening }, before) => {
    if (opening !== before.opening || scenario === before.scenario) return;
    slot.unsaved = scenario;
    unsavedSlots.add(slot);
    if (useSaveStatus.getState().status === 'unedited') {
      remember(slot.id);
      // From here on a reload should show the edited document, not the link it began as.
      history.replaceState(null, '', location.pathname + location.search);
    }
    useSaveStatus.setState(({ status }) => ({ status: status === 'failed' ? status : 'saving' }));
    clearTimeout(timer);
    timer = setTimeout(() => void saveNow(), QUIET_MS);
  });
  addEventListener('pagehide', rescue);
  addEventListener('beforeunload', (event) => {
    if (!rescue() || useSaveStatus.getState().status === 'failed') event.preventDefault();
  });
  document.addEventListener('visibilitychange', () => void saveNow());
}
