/** Lets the page answer input and draw. Unlike a timer, it is not slowed down in a hidden tab. */
export function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(0);
  });
}

const TASK_MS = 10;

/** Takes every step of some long work, with a pause whenever it has run for much of a frame. */
export async function inShortTasks(steps: Iterator<unknown>): Promise<void> {
  let since = performance.now();
  while (!steps.next().done) {
    if (performance.now() - since < TASK_MS) continue;
    await nextTask();
    since = performance.now();
  }
}
