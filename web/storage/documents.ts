import { createStore, delMany, getMany, promisifyRequest } from 'idb-keyval';

/** Kept beside each document's text, so that listing documents does not read them. */
export interface DocumentSummary {
  readonly id: string;
  readonly title: string;
  readonly savedAt: number;
  /** New with every save. */
  readonly revision: string;
}

export interface Save {
  readonly summary: DocumentSummary;
  /** The document as a scenario file. */
  readonly text: string;
  /** The stored revisions that this one may replace: those its tab has read or written. */
  readonly follows: readonly string[];
}

const store = createStore('warren', 'documents');
const summaryKey = (id: string): string => `summary:${id}`;
const textKey = (id: string): string => `text:${id}`;

/** Newest first. */
export async function listDocuments(): Promise<DocumentSummary[]> {
  const range = IDBKeyRange.bound(summaryKey(''), summaryKey('\uffff'));
  const summaries = await store('readonly', (objects) =>
    promisifyRequest<(DocumentSummary | null)[]>(objects.getAll(range)),
  );
  return summaries
    .filter((summary): summary is DocumentSummary => typeof summary?.id === 'string')
    .sort((a, b) => b.savedAt - a.savedAt);
}

export async function readDocument(id: string): Promise<{ summary: DocumentSummary; text: string } | undefined> {
  const [summary, text] = await getMany<unknown>([summaryKey(id), textKey(id)], store);
  return summary ? { summary: summary as DocumentSummary, text: typeof text === 'string' ? text : '' } : undefined;
}

export function deleteDocument(id: string): Promise<void> {
  return delMany([summaryKey(id), textKey(id)], store);
}

/**
 * Stores a document and returns the id it went under. If another tab has saved it meanwhile, both are kept: this one
 * becomes a new document.
 */
export function writeDocument({ summary, text, follows }: Save): Promise<string> {
  return store('readwrite', async (objects) => {
    const stored = await promisifyRequest<DocumentSummary | undefined>(objects.get(summaryKey(summary.id)));
    const isOurs = !stored || stored.revision === summary.revision || follows.includes(stored.revision);
    const id = isOurs ? summary.id : summary.revision;
    objects.put({ ...summary, id }, summaryKey(id));
    objects.put(text, textKey(id));
    await promisifyRequest(objects.transaction);
    return id;
  });
}
