import type { Serial } from '../../src-core/simulation/frame.ts';

/** Each stands out from the canvas in both themes, and none is the green of a match. */
export const MESSAGE_COLOURS = ['#e0561b', '#2f74f0', '#c034c8', '#0e9bb0', '#c48a00', '#e0356f', '#7c5cf0', '#6f9a12'];

export function messageColour(serial: Serial): string {
  return MESSAGE_COLOURS[(serial - 1) % MESSAGE_COLOURS.length]!;
}
