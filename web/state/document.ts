import { create } from 'zustand';
import type { Rename } from '../../src-core/scenario/edits/rename.ts';
import { emptyHost, type Host, type Scenario } from '../../src-core/scenario/model.ts';

interface Revision {
  /** Completes "Undo ...". */
  readonly label: string;
  readonly scenario: Scenario;
  readonly hostName: string;
  /** What going to this revision renames, so that the run can keep that node's messages. */
  readonly renamed: Rename | undefined;
}

export interface EditOptions {
  /** Edits in a row with the same key are one step to undo, as when typing. */
  readonly merge?: string;
  readonly renamed?: Rename;
}

interface DocumentState {
  /** Counts the documents opened in this tab. */
  readonly opening: number;
  /** Where the run starts: a link replays its messages, and a stored document is as it was left. */
  readonly startAt: 'start' | 'end';
  readonly scenario: Scenario;
  readonly asOpened: Scenario;
  readonly hostName: string;
  readonly past: readonly Revision[];
  readonly future: readonly Revision[];
  readonly lastEdit: EditOptions;
}

const MOST_UNDO_STEPS = 500;

export function blankScenario(): Scenario {
  return { title: '', seed: 0, hosts: [emptyHost()] };
}

const blank = blankScenario();

export const useDocument = create<DocumentState>(() => ({
  opening: 0,
  startAt: 'start',
  scenario: blank,
  asOpened: blank,
  hostName: blank.hosts[0].name,
  past: [],
  future: [],
  lastEdit: {},
}));

export function hostOf({ scenario, hostName }: Pick<DocumentState, 'scenario' | 'hostName'>): Host {
  return scenario.hosts.find(({ name }) => name === hostName) ?? scenario.hosts[0];
}

export function currentHost(): Host {
  return hostOf(useDocument.getState());
}

export function useHost<Part>(select: (host: Host) => Part): Part {
  return useDocument((state) => select(hostOf(state)));
}

export function titleOf({ title }: Pick<Scenario, 'title'>): string {
  return title || 'Untitled';
}

export function replaceDocument(scenario: Scenario, hostName: string, startAt: DocumentState['startAt']): void {
  useDocument.setState(({ opening }) => ({
    opening: opening + 1,
    startAt,
    scenario,
    asOpened: scenario,
    hostName,
    past: [],
    future: [],
    lastEdit: {},
  }));
}

export function switchHost(hostName: string): void {
  useDocument.setState({ hostName, startAt: 'end', lastEdit: {} });
}

const reversed = (renamed: Rename | undefined): Rename | undefined =>
  renamed && { ...renamed, from: renamed.to, to: renamed.from };

export function editScenario(label: string, change: (scenario: Scenario) => Scenario, options: EditOptions = {}): void {
  const { scenario, hostName, past, lastEdit } = useDocument.getState();
  const changed = change(scenario);
  if (changed === scenario) return;
  const continues = options.merge !== undefined && options.merge === lastEdit.merge;
  useDocument.setState({
    scenario: changed,
    past: continues
      ? past
      : [...past.slice(1 - MOST_UNDO_STEPS), { label, scenario, hostName, renamed: reversed(options.renamed) }],
    future: [],
    lastEdit: options,
  });
}

/** Changes the virtual host that is on the canvas. */
export function edit(label: string, change: (host: Host) => Host, options?: EditOptions): void {
  const host = currentHost();
  const changed = change(host);
  if (changed === host) return;
  editScenario(
    label,
    (scenario) => ({
      ...scenario,
      hosts: scenario.hosts.map((other) => (other === host ? changed : other)) as [Host, ...Host[]],
    }),
    options,
  );
}

function travel(from: 'past' | 'future', to: 'past' | 'future'): void {
  const state = useDocument.getState();
  const target = state[from].at(-1);
  if (!target) return;
  const { scenario, hostName, renamed } = target;
  const back: Revision = { ...target, scenario: state.scenario, renamed: reversed(renamed) };
  useDocument.setState({
    scenario,
    hostName,
    startAt: 'end',
    [from]: state[from].slice(0, -1),
    [to]: [...state[to], back],
    lastEdit: { renamed },
  });
}

export const undo = (): void => travel('past', 'future');
export const redo = (): void => travel('future', 'past');
