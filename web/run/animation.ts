import type { Flight, Frame, Serial } from '../../src-core/simulation/frame.ts';
import type { Track } from '../canvas/dot-places.ts';
import { reducedMotion } from '../state/theme.ts';
import { hasWaitingEffects, landEffects, takeStates } from './shown-states.ts';

/** Times are on the animation's own clock, which never changes a result. */
export interface Dot {
  readonly flight: Flight;
  readonly start: number;
  readonly end: number;
  /** Kept here by whatever draws the dot. */
  track: Track | undefined;
}

export const STAGE_MS = 600;
const FALL_MS = 1000;
/** How far a message's dots may lag behind the run, waiting for its earlier ones. */
const MOST_LAG_MS = 4 * STAGE_MS;
/** With those that wait for their turn, which under steady traffic are about half. */
const MOST_DOTS = 26_000;

type Painter = (dots: readonly Dot[], now: number) => void;

let now = 0;
let dots: Dot[] = [];
const busyUntil = new Map<Serial, number>();
const painters = new Set<Painter>();

export const animationTime = (): number => now;
export const isAnimating = (): boolean => dots.length > 0 || hasWaitingEffects();

export function onAnimationFrame(painter: Painter): () => void {
  painters.add(painter);
  return () => painters.delete(painter);
}

/** Starts a frame's dots, and returns when the last will land. A `jump`, such as a seek, first ends those in the air. */
export function animate(frame: Frame, jump: boolean): number {
  if (jump) {
    dots = [];
    busyUntil.clear();
  }
  if (reducedMotion.matches) {
    takeStates(frame, [], false);
    return frame.flights.length > 0 ? now + STAGE_MS / 2 : now;
  }
  const isSample = frame.effects.length === 0 && frame.flights.length > 20;
  const timeOf = ({ message, stage }: Pick<Flight, 'message' | 'stage'>): number => {
    // Spread a sample over a stage, or its dots would travel as one.
    const spread = isSample ? ((message * 0.618) % 1) * STAGE_MS : 0;
    return Math.min(Math.max(now, busyUntil.get(message) ?? 0), now + MOST_LAG_MS) + spread + stage * STAGE_MS;
  };
  takeStates(
    frame,
    frame.effects.map((effect) => ({ ...effect, due: timeOf(effect) })),
    !jump && !isSample,
  );
  const added = frame.flights.slice(0, Math.max(0, MOST_DOTS - dots.length)).map((flight): Dot => {
    const start = timeOf(flight);
    return {
      flight,
      track: undefined,
      start,
      end: start + (flight.kind === 'fall' || flight.kind === 'return' ? FALL_MS : STAGE_MS),
    };
  });
  let last = now;
  for (const dot of added) {
    dots.push(dot);
    busyUntil.set(dot.flight.message, Math.max(dot.end, busyUntil.get(dot.flight.message) ?? 0));
    last = Math.max(last, dot.end);
  }
  return last;
}

export function moveAnimation(ms: number): void {
  now += ms;
  dots = dots.filter(({ end }) => end > now);
  for (const [message, until] of busyUntil) if (until <= now) busyUntil.delete(message);
  landEffects(now);
  for (const paint of painters) paint(dots, now);
}
