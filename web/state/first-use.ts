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

let waiting: (() => void)[] | undefined;

/**
 * The example on a first visit needs neither the simulator, the analysis nor editing to be shown. They load at the first
 * sign of use, which keeps them from competing with the first screen on a slow line.
 */
export function waitForFirstUse(): void {
  const listening = new AbortController();
  const held: (() => void)[] = (waiting = []);
  const release = (): void => {
    listening.abort();
    waiting = undefined;
    for (const work of held) work();
  };
  for (const type of SIGNS_OF_USE) addEventListener(type, release, { capture: true, signal: listening.signal });
}

export function whenInUse<Result>(work: () => Promise<Result>): Promise<Result> {
  return waiting ? new Promise((resolve) => waiting!.push(() => resolve(work()))) : work();
}
