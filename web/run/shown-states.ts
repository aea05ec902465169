import { useEffect } from 'react';
import { create } from 'zustand';
import { groupBy } from '../../src-core/scenario/group-by.ts';
import type { NodeId } from '../../src-core/scenario/model.ts';
import type { Effect, Frame, NodeState, Serial } from '../../src-core/simulation/frame.ts';

export interface TimedEffect extends Effect {
  readonly due: number;
}

/** Each node as the canvas shows it: its true state, less the changes whose dots have not arrived. */
export const useShownStates = create<{ states: Map<NodeId, NodeState> }>(() => ({ states: new Map() }));

/** Under steady traffic counts change faster than anyone reads them, so elements take turns. */
const NODES_EACH_TURN = 40;
/** Any change has the browser go over all the nodes in the page, so the more there are, the rarer the turns. */
const turnMs = (nodes: number): number => Math.min(500, Math.max(80, 3 * nodes));

/** How many elements show each node. */
const watchers = new Map<NodeId, number>();
const awaitingTurn = new Set<NodeId>();
let lastTurn = 0;

export function useNodeState(id: NodeId): NodeState | undefined {
  useEffect(() => {
    watchers.set(id, (watchers.get(id) ?? 0) + 1);
    return () => {
      if (watchers.get(id) === 1) watchers.delete(id);
      else watchers.set(id, watchers.get(id)! - 1);
    };
  }, [id]);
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

export function takeStates(frame: Frame, effects: readonly TimedEffect[], keepWaiting: boolean): void {
  const { states, complete, steady } = frame;
  const shown = useShownStates.getState().states;
  const changed = [...(keepWaiting ? [] : waiting), ...effects].map(({ node }) => node);
  waiting = keepWaiting ? [...waiting, ...effects] : [...effects];
  let isReshaped = complete;
  if (complete) {
    actual = new Map();
    for (const id of shown.keys()) if (!states.has(id)) shown.delete(id);
  }
  for (const [id, state] of states) {
    isReshaped ||= exists(state) !== exists(actual.get(id));
    actual.set(id, state);
    if (steady && watchers.has(id) && shown.has(id) && frame.flights.length > 0) awaitingTurn.add(id);
    else changed.push(id);
  }
  show(changed, complete);
  if (isReshaped) for (const listener of existenceListeners) listener();
}

export function landEffects(now: number): void {
  const ids = waiting.filter(({ due }) => due <= now).map(({ node }) => node);
  if (ids.length > 0) waiting = waiting.filter(({ due }) => due > now);
  if (awaitingTurn.size > 0 && performance.now() - lastTurn >= turnMs(watchers.size)) {
    lastTurn = performance.now();
    ids.push(...[...awaitingTurn].slice(0, NODES_EACH_TURN));
  }
  show(ids, false);
}

export const hasWaitingEffects = (): boolean => waiting.length > 0 || awaitingTurn.size > 0;

// The map is changed in place: copying 10,000 entries for every frame of a run would cost more than drawing it.
function show(ids: readonly NodeId[], always: boolean): void {
  if (ids.length === 0 && !always) return;
  const { states } = useShownStates.getState();
  const heldBack = groupBy(waiting, ({ node }) => node);
  for (const id of ids) {
    awaitingTurn.delete(id);
    const state = actual.get(id);
    if (!state) continue;
    states.set(id, heldBack.get(id)?.reduceRight((later, effect) => before(effect, later), state) ?? state);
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
