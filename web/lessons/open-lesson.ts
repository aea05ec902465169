// The ways into and out of a lesson. Each opens a document, so the one that was open stays as it is.
import type { PracticeKind } from '../../src-core/lessons/practice/index.ts';
import type { Scenario } from '../../src-core/scenario/model.ts';
import { pinned } from '../commands/drawing.ts';
import { currentHost, useDocument } from '../state/document.ts';
import { useDraft } from '../state/draft.ts';
import { usePreview } from '../state/preview.ts';
import { forget, newSlot, saveNow, unsavedDocuments, useSaveStatus } from '../storage/autosave.ts';
import { deleteDocument, listDocuments } from '../storage/documents.ts';
import { openExample, openScenario, openStored, wayBack, type WayBack } from '../storage/open.ts';
import { documentIdOf, originOf, type Origin } from './origin.ts';
import { NO_PROGRESS, writeProgress } from './progress.ts';
import { changeProgress, keepDocument, startOver, useSession } from './session.ts';
import { course, lessonLayout } from './workers.ts';

/** Lessons work with storage blocked; the first failed save says what that costs. */
const reopen = (id: string): Promise<boolean> => openStored(id).catch(() => false);

/** A file or link that was only looked at is not stored, so it is kept here for the way out of a lesson. */
let unstored: WayBack | undefined;

async function resumeOrOpen(origin: Origin, fresh: () => Promise<Scenario>): Promise<void> {
  if (!useDocument.getState().scenario.lesson)
    unstored = useSaveStatus.getState().status === 'unedited' ? wayBack() : undefined;
  const id = documentIdOf(origin);
  if (id === useSaveStatus.getState().id || (await reopen(id))) return;
  openScenario(await fresh(), { slot: { ...newSlot(), id } });
}

export function openCourseLesson(name: string): Promise<void> {
  return resumeOrOpen({ kind: 'course', name }, () => course.lesson(name));
}

function question(kind: PracticeKind): Promise<Scenario> {
  return course.practiceQuestion(kind, crypto.getRandomValues(new Uint32Array(1))[0]!);
}

export function openPractice(name: PracticeKind): Promise<void> {
  return resumeOrOpen({ kind: 'practice', name }, () => question(name));
}

export async function nextQuestion(kind: PracticeKind): Promise<void> {
  const { opening } = useDocument.getState();
  const scenario = await lessonLayout.layOutLesson(await question(kind));
  if (useDocument.getState().opening === opening) startOver(scenario);
}

function openToEdit(scenario: Scenario, step = 0): void {
  const slot = newSlot();
  const draft = useDraft.getState();
  writeProgress(slot.id, { ...NO_PROGRESS, step, editing: true });
  openScenario(scenario, { slot });
  useDraft.setState(draft);
  keepDocument();
}

/** Starts from a copy of what is on the canvas. */
export function writeLesson(): void {
  const { seed } = useDocument.getState().scenario;
  const host = { ...pinned(currentHost()), steps: [] };
  openToEdit({ title: 'New lesson', seed, hosts: [host], lesson: { summary: '', steps: [] } });
}

/** Warren's own lessons are edited as a copy. */
export function editLesson(): void {
  const { scenario } = useDocument.getState();
  const { origin, progress } = useSession.getState();
  if (origin) return openToEdit({ ...scenario, title: `${scenario.title} (copy)` }, progress.step);
  changeProgress({ editing: true });
  usePreview.setState({ concealed: false });
  keepDocument();
}

async function dropDocument(id: string): Promise<void> {
  await saveNow();
  for (const { slot } of unsavedDocuments()) if (slot.id === id) forget(slot);
  try {
    await deleteDocument(id);
  } catch {
    // Storage is blocked, so nothing was stored.
  }
}

/** A preview is a document apart, so that playing it cannot disturb the teacher's canvas. */
export async function previewLesson(step: number): Promise<void> {
  const id = documentIdOf({ kind: 'preview', name: useSaveStatus.getState().id });
  await dropDocument(id);
  writeProgress(id, { ...NO_PROGRESS, step });
  openScenario(useDocument.getState().scenario, { slot: { ...newSlot(), id } });
}

export async function endPreview(written: string): Promise<void> {
  const { id } = useSaveStatus.getState();
  if (await reopen(written)) await dropDocument(id);
  else editLesson();
}

/** The canvas as a document of the user's own, without the lesson. */
export function keepCanvas(): void {
  const { lesson: _lesson, ...scenario } = useDocument.getState().scenario;
  openScenario({ ...scenario, title: `${scenario.title} (my canvas)` });
  keepDocument();
}

/** Goes back to the user's own latest document. */
export async function leaveLesson(): Promise<void> {
  const back = originOf(useSaveStatus.getState().id) && unstored;
  unstored = undefined;
  if (back) return back.reopen();
  const documents = await listDocuments().catch(() => []);
  const own = documents.find(({ id }) => !originOf(id) && id !== useSaveStatus.getState().id);
  if (!own || !(await reopen(own.id))) openExample();
}
