import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

const SCRIPT = fileURLToPath(new URL('../rabbitmq', import.meta.url));

async function restartBroker(): Promise<void> {
  const control = (command: string): Promise<unknown> => promisify(execFile)(SCRIPT, ['ctl', command]);
  try {
    await control('stop_app');
  } finally {
    await control('start_app');
  }
}

/**
 * Runs jobs that each restart the broker once, with one restart for them all. They run one at a time up to the restart,
 * and one at a time after it.
 */
export async function withSharedRestart<Result>(
  jobs: readonly ((restart: () => Promise<void>) => Promise<Result>)[],
): Promise<Result[]> {
  const waiting: { resume?: () => void; result?: Promise<Result> }[] = [];
  for (const job of jobs) {
    const entry: (typeof waiting)[number] = {};
    waiting.push(entry);
    await new Promise<unknown>((paused) => {
      entry.result = job(() => new Promise((resume) => paused((entry.resume = resume))));
      entry.result.then(paused, paused);
    });
  }
  await restartBroker();
  const results: Result[] = [];
  for (const { resume, result } of waiting) {
    resume?.();
    results.push(await result!);
  }
  return results;
}
