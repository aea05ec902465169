import { Gate } from './gate.ts';

const SIGNS_OF_USE = [
  'pointermove',
  'pointerdown',
  'click',
  'keydown',
  'input',
  'dragenter',
  'drop',
  'paste',
  'hashchange',
];

const firstUse = new Gate();

/**
 * The example on a first visit needs neither the simulator, the analysis nor editing to be shown. They load at the first
 * sign of use, which keeps them from competing with the first screen on a slow line.
 */
export function waitForFirstUse(): void {
  firstUse.close();
  for (const type of SIGNS_OF_USE) addEventListener(type, firstUse.open, { capture: true, once: true });
}

export const whenInUse = firstUse.pass;
