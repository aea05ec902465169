import { Gate } from './gate.ts';

const LONGEST_WAIT_MS = 4000;

/** Analysis waits here while a large drawing is first painted: on a small machine it would halve the painter's speed. */
export const firstPaint = new Gate();

export function waitForFirstPaint(): void {
  firstPaint.close();
  setTimeout(firstPaint.open, LONGEST_WAIT_MS);
}
