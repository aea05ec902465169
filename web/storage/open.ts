import { create } from 'zustand';
import { LIMITS, TOO_LARGE } from '../../src-core/scenario/limits.ts';
import type { Scenario } from '../../src-core/scenario/model.ts';
import { hasContent } from '../../src-core/scenario/pick-host.ts';
import { blankScenario, replaceDocument, useDocument } from '../state/document.ts';
import { changeDraft } from '../state/draft.ts';
import { dismiss, messageOf, notify } from '../state/notices.ts';
import { download } from '../ui/download.ts';
import { files } from '../worker/client.ts';
import type { Opened } from '../worker/services/files.ts';
import { beginDocument, fileNameOf, lastDocumentId, saveNow, storeRescued } from './autosave.ts';
import { readDocument, type DocumentSummary } from './documents.ts';
import { cityAlerts, EXAMPLE_KEY } from './example.ts';
import { readPreference } from './preferences.ts';

const FAILED = 'open failed';

/** The file that the open document came from, with what was left out on the way in. */
export const useImported = create<{ imported: Opened | undefined }>(() => ({ imported: undefined }));

interface OpenOptions {
  readonly stored?: DocumentSummary;
  readonly hostName?: string | undefined;
  /** The fragment that the address bar keeps until the first edit. */
  readonly fragment?: string;
}

/** Opens a scenario as a document of its own. The one it takes the place of stays in storage. */
export function openScenario(scenario: Scenario, { stored, hostName, fragment = '' }: OpenOptions = {}): void {
  const { hosts } = scenario;
  const host =
    hosts.find(({ name }) => name === hostName) ??
    hosts.find(({ exchanges }) => exchanges.length > 0) ??
    hosts.find(hasContent) ??
    hosts[0];
  dismiss(FAILED);
  beginDocument(stored);
  history.replaceState(null, '', location.pathname + location.search + fragment);
  useImported.setState({ imported: undefined });
  replaceDocument(scenario, host.name, stored ? 'end' : 'start');
}

export function openExample(): void {
  openScenario(cityAlerts());
  changeDraft({ routing_key: EXAMPLE_KEY });
}

export function openBlank(): void {
  openScenario(blankScenario());
}

export function reportNotOpened(what: string, error: unknown): void {
  notify({ id: FAILED, tone: 'error', text: `${what} could not be opened. ${messageOf(error)}` });
}

/** Reads a file without opening it. It reports what is wrong, and then gives undefined. */
export async function readFile(file: File): Promise<Opened | undefined> {
  try {
    if (file.size > LIMITS.bytes) throw new Error(`The file ${TOO_LARGE}.`);
    return await files.readFile(file);
  } catch (error) {
    reportNotOpened(file.name, error);
    return undefined;
  }
}

export async function openFile(file: File): Promise<void> {
  const opened = await readFile(file);
  if (opened) openRead(opened, file.name.replace(/\.json$/i, ''));
}

export function openRead(opened: Opened, fallbackTitle: string): void {
  openScenario({ ...opened.scenario, title: opened.scenario.title || fallbackTitle }, { hostName: opened.firstHost });
  useImported.setState({ imported: opened });
}

export async function openLink(fragment: string): Promise<boolean> {
  try {
    openScenario((await files.readLink(fragment)).scenario, { fragment: location.hash === fragment ? fragment : '' });
    return true;
  } catch (error) {
    reportNotOpened('The link', error);
    return false;
  }
}

export async function openStored(id: string): Promise<boolean> {
  await saveNow();
  const stored = await readDocument(id);
  if (!stored) return false;
  try {
    openScenario((await files.readText(stored.text)).scenario, { stored: stored.summary });
    return true;
  } catch (error) {
    const action = { label: 'Download it', run: () => download(fileNameOf(stored.summary, 'json'), stored.text) };
    notify({
      tone: 'error',
      text: `The stored document “${stored.summary.title}” could not be opened, and is kept as it is. ${messageOf(error)}`,
      action,
    });
    return false;
  }
}

async function openLast(): Promise<boolean> {
  try {
    await storeRescued();
    const id = lastDocumentId();
    return id !== undefined && (await openStored(id));
  } catch {
    // Storage is blocked. The first failed save says so, when there is something to lose.
    return false;
  }
}

/** Opens the link in the address, else the file that `warren FILE` serves, else the last document, else the example. */
export async function openAtStart(): Promise<void> {
  addEventListener('hashchange', () => location.hash && void openLink(location.hash));
  const served = document.querySelector<HTMLMetaElement>('meta[name="warren-link"]')?.content;
  const link = location.hash || (readPreference('document', 'sessionStorage') ? undefined : served);
  if (link) {
    void storeRescued().catch(() => {});
    // A link that fails leaves an empty canvas: anything else could be taken for what the link held.
    if (!(await openLink(link))) useDocument.setState({ opening: 1 });
  } else if (!(await openLast())) openExample();
}
