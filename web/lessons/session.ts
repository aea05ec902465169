// The open document's lesson as it is being played.
import { create } from 'zustand';
import { plainText } from '../../src-core/explain/sentence.ts';
import type { PredictionVerdict } from '../../src-core/lessons/answer-prediction.ts';
import { predictionScript, startingCanvas, type PredictStep } from '../../src-core/lessons/steps.ts';
import { DEFAULT_EXCHANGE } from '../../src-core/scenario/built-ins.ts';
import type { Host, LessonStep, Scenario, Step } from '../../src-core/scenario/model.ts';
import { IS_EMBEDDED } from '../embed/address.ts';
import { loadRun } from '../run/driver.ts';
import { edit, replaceDocument, useDocument } from '../state/document.ts';
import { setDraft, useDraft } from '../state/draft.ts';
import { announce, messageOf } from '../state/notices.ts';
import { usePreview } from '../state/preview.ts';
import { showTab } from '../state/view.ts';
import { useSaveStatus } from '../storage/autosave.ts';
import { originOf, type Origin } from './origin.ts';
import { NO_PROGRESS, readProgress, writeProgress, type Progress, type Result } from './progress.ts';
import { course, judging, lessonLayout } from './workers.ts';

interface Session {
  /** The opening of the document that this is about. Each step is an opening, so undo stays within a step. */
  readonly opening: number;
  readonly origin: Origin | undefined;
  readonly progress: Progress;
  /** Undefined until something is picked. Empty is the answer "None". */
  readonly picks: readonly string[] | undefined;
  readonly verdict: PredictionVerdict | undefined;
  /** Why the prediction cannot be played on this canvas. */
  readonly problem: string | undefined;
  /** Where there is room for only one, the side panel shows in place of the lesson. */
  readonly showsDetails: boolean;
}

const UNANSWERED = { picks: undefined, verdict: undefined, problem: undefined, showsDetails: false };

export const useSession = create<Session>(() => ({
  opening: -1,
  origin: undefined,
  progress: NO_PROGRESS,
  ...UNANSWERED,
}));

/** What the learner had on the canvas on leaving each step. */
const leftAt = new Map<number, Host>();

const currentScenario = (): Scenario => useDocument.getState().scenario;

export const stepsOf = ({ lesson }: Scenario): readonly LessonStep[] => lesson?.steps ?? [];

export function currentStep(): LessonStep | undefined {
  return stepsOf(currentScenario())[useSession.getState().progress.step];
}

export function changeProgress(change: Partial<Progress>): void {
  const progress = { ...useSession.getState().progress, ...change };
  useSession.setState({ progress });
  if (!IS_EMBEDDED) writeProgress(useSaveStatus.getState().id, progress);
}

/** Has the document stored although nothing was edited, so that a reload comes back to it. */
export function keepDocument(): void {
  useDocument.setState({ scenario: { ...currentScenario() } });
}

/** A stored lesson of the course may be from an older release, so only its canvas is kept. */
async function playable(opened: Scenario, origin: Origin | undefined): Promise<Scenario> {
  const source = origin?.kind === 'course' ? await course.lesson(origin.name) : opened;
  return { ...opened, lesson: (await lessonLayout.layOutLesson(source)).lesson! };
}

/** Takes up the lesson of a document that has just been opened. */
export async function begin(): Promise<void> {
  const { opening, scenario: opened } = useDocument.getState();
  const { id, status } = useSaveStatus.getState();
  const origin = originOf(id);
  const stored = IS_EMBEDDED ? NO_PROGRESS : readProgress(id);
  const editing = stored.editing || stepsOf(opened).length === 0;
  const scenario = editing ? opened : await playable(opened, origin);
  if (useDocument.getState().opening !== opening) return;

  leftAt.clear();
  const step = Math.min(stored.step, stepsOf(scenario).length);
  useSession.setState({ origin, progress: { ...stored, step, editing }, ...UNANSWERED });
  if (editing) {
    useSession.setState({ opening });
    return usePreview.setState({ concealed: false });
  }
  if (status !== 'unedited') return show(scenario, scenario.hosts[0], 'end');
  show(scenario, startingCanvas(scenario, step));
  if (origin) keepDocument();
}

function show(scenario: Scenario, canvas: Host, startAt: 'start' | 'end' = 'start'): void {
  const step = stepsOf(scenario)[useSession.getState().progress.step];
  const asks = step?.kind === 'predict';
  const [{ name }, ...others] = scenario.hosts;
  const draft = useDraft.getState();
  useSession.setState({ opening: useDocument.getState().opening + 1, ...UNANSWERED });
  replaceDocument({ ...scenario, hosts: [{ ...canvas, name, ...(asks && { steps: [] }) }, ...others] }, name, startAt);
  usePreview.setState({ concealed: asks });
  // The finish keeps the last step's canvas, and so its message.
  if (!step) useDraft.setState(draft);
  if (!step?.message) return;
  // The canvas draws the default exchange's way to the queue that the key names.
  setDraft(asks && step.message.exchange === DEFAULT_EXCHANGE ? {} : step.message);
}

export function goToStep(index: number): void {
  const scenario = currentScenario();
  const steps = stepsOf(scenario);
  const from = useSession.getState().progress.step;
  // What is tried after an answer must not change the next question, whose text counts on the canvas.
  const [host] = (steps[from]?.kind === 'predict' ? useDocument.getState().asOpened : scenario).hosts;
  if (steps[from]?.kind === 'read' && index > from) record('read');
  leftAt.set(from, host);
  const carriesOn = index === from + 1 && !steps[index]?.canvas;
  changeProgress({ step: index });
  if (index === steps.length) {
    const { results, completed } = useSession.getState().progress;
    changeProgress({ completed: completed || steps.every(({ kind }, at) => kind === 'read' || at in results) });
    show(scenario, scenario.hosts[0], 'end');
  } else show(scenario, carriesOn ? { ...host, steps: [] } : (leftAt.get(index) ?? startingCanvas(scenario, index)));
  keepDocument();
}

/** An edit like any other, so that it can be undone. */
export function restartStep(): void {
  const scenario = currentScenario();
  const canvas = startingCanvas(scenario, useSession.getState().progress.step);
  edit('start the step over', ({ name }) => ({ ...canvas, name }));
  useSession.setState({ problem: undefined });
  void loadRun('start', true);
  announce('The canvas is back as the step began.');
}

/** Starts this lesson again, or another in its place. */
export function startOver(scenario: Scenario = currentScenario()): void {
  leftAt.clear();
  changeProgress({ step: 0, results: {} });
  show(scenario, startingCanvas(scenario, 0));
  keepDocument();
}

export function record(result: Result): void {
  const { step, results, asked, right } = useSession.getState().progress;
  if (step in results) return;
  const tally = { asked: asked + 1, right: right + Number(result === 'right') };
  const isPractice = useSession.getState().origin?.kind === 'practice';
  changeProgress({ results: { ...results, [step]: result }, ...(isPractice && tally) });
  keepDocument();
}

/** Plays steps on a fresh run of the canvas. */
export function watch(steps: readonly Step[]): void {
  edit('play', (host) => ({ ...host, steps }));
  void loadRun('start', true);
}

export function togglePick(name: string): void {
  const { picks = [] } = useSession.getState();
  const changed = picks.includes(name) ? picks.filter((other) => other !== name) : [...picks, name];
  useSession.setState({ picks: changed.length > 0 ? changed : undefined });
}

/** With nothing picked, as when presenting, it only shows the answer. */
export async function reveal(step: PredictStep): Promise<void> {
  const { picks, opening } = useSession.getState();
  const isWanted = (): boolean => useDocument.getState().opening === opening && !useSession.getState().verdict;
  try {
    const verdict = await judging.predict(step, picks ?? [], currentScenario().seed);
    if (!isWanted()) return;
    useSession.setState({ picks, verdict, problem: undefined });
    if (picks) record(verdict.correct ? 'right' : 'wrong');
    setDraft(step.message);
    watch(predictionScript(step));
    usePreview.setState({ concealed: false });
    // Why is about routing alone, and the other questions are about what happens afterwards.
    showTab(step.ask === 'reached' ? 'why' : 'events');
    announce(`${picks ? (verdict.correct ? 'Right. ' : 'Not quite. ') : ''}${plainText(verdict.summary)}`);
  } catch (error) {
    if (isWanted()) useSession.setState({ problem: messageOf(error) });
  }
}
