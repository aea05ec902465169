import { create } from 'zustand';
import type { Frame } from '../../src-core/simulation/frame.ts';

type Position = Pick<
  Frame,
  'time' | 'tick' | 'firstTick' | 'lastTick' | 'stepsPlayed' | 'events' | 'pending' | 'steady' | 'alarm'
>;

interface RunState extends Position {
  /** False while the user has paused. The clock also rests when nothing is `pending`. */
  readonly playing: boolean;
  readonly speed: number;
  /** The tick that the user has asked for, until the worker gets there. */
  readonly seeking: number | undefined;
  /** Grows with each frame from the worker: a panel asks again when it does. */
  readonly revision: number;
}

export const SPEEDS = [0.25, 0.5, 1, 2, 4, 16, 64];

export const useRun = create<RunState>(() => ({
  time: 0,
  tick: 0,
  firstTick: 0,
  lastTick: 0,
  stepsPlayed: 0,
  events: 0,
  pending: false,
  steady: false,
  alarm: undefined,
  playing: true,
  speed: 1,
  seeking: undefined,
  revision: 0,
}));

/** The run's time as on a stopwatch: 0:04.2, or 1:02:03.0 past an hour. */
export function clockText(ms: number): string {
  const seconds = (Math.floor(ms / 100) % 600) / 10;
  const minutes = Math.floor(ms / 60_000);
  const large = minutes < 60 ? String(minutes) : `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, '0')}`;
  return `${large}:${seconds.toFixed(1).padStart(4, '0')}`;
}
