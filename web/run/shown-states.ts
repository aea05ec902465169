import { create } from 'zustand';
import type { NodeId } from '../../src-core/scenario/model.ts';
import type { Effect, Frame, NodeState, Serial } from '../../src-core/simulation/frame.ts';

export interface TimedEffect extends Effect {
  readonly due: number;
}

/** Each node as the canvas shows it: its true state, less the changes whose dots have not arrived. */
export const useShownStates = create<{ states: Map<NodeId, NodeState> }>(() => ({ states: new Map() }));

export function useNodeState(id: NodeId): NodeState | undefined {
  return useShownStates(({ states }) => states.get(id));
}

let actual = new Map<NodeId, NodeState>();
let waiting: TimedEffect[] = [];

const existenceListeners = new Set<() => void>();
const exists = (state: NodeState | undefined): boolean => !state || !('exists' in state) || state.exists;

/** For when a queue or exchange may have come or gone in the run, which changes where messages go. */
export function onExistenceChange(listener: () => void): void {
  existenceListeners.add(listener);
}

export function takeStates({ states, complete }: Frame, effects: readonly TimedEffect[], keepWaiting: boolean): void {
  const dropped = keepWaiting ? [] : waiting;
  const isReshaped = complete || [...states].some(([id, state]) => exists(state) !== exists(actual.get(id)));
  if (complete) actual = new Map(states);
  else for (const [id, state] of states) actual.set(id, state);
  waiting = keepWaiting ? [...waiting, ...effects] : [...effects];
  if (complete) useShownStates.getState().states.clear();
  show([...states.keys(), ...[...dropped, ...effects].map(({ node }) => node)], complete);
  if (isReshaped) for (const listener of existenceListeners) listener();
}

export function landEffects(now: number): void {
  const landed = waiting.filter(({ due }) => due <= now);
  if (landed.length === 0) return;
  waiting = waiting.filter(({ due }) => due > now);
  show(
    landed.map(({ node }) => node),
    false,
  );
}

export const hasWaitingEffects = (): boolean => waiting.length > 0;

// The map is changed in place: copying 10,000 entries for every frame of a run would cost more than drawing it.
function show(ids: readonly NodeId[], always: boolean): void {
  if (ids.length === 0 && !always) return;
  const { states } = useShownStates.getState();
  for (const id of new Set(ids)) {
    const state = actual.get(id);
    if (state)
      states.set(
        id,
        waiting.reduceRight((later, effect) => (effect.node === id ? before(effect, later) : later), state),
      );
  }
  useShownStates.setState({ states });
}

function before({ message, ready, unacked }: Effect, state: NodeState): NodeState {
  const undone = (slots: readonly Serial[], change: number): readonly Serial[] => {
    if (change < 0) return [message, ...slots];
    return change > 0 && slots.includes(message) ? slots.toSpliced(slots.lastIndexOf(message), 1) : slots;
  };
  if (state.kind === 'queue') {
    return {
      ...state,
      ready: Math.max(0, state.ready - ready),
      unacked: Math.max(0, state.unacked - unacked),
      head: undone(state.head, ready),
    };
  }
  return state.kind === 'consumer'
    ? { ...state, unacked: Math.max(0, state.unacked - unacked), held: undone(state.held, unacked) }
    : state;
}
