import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, expect, test, vi } from 'vitest';
import { runCommand } from './run.ts';

const folder = mkdtempSync(join(tmpdir(), 'warren-run-'));
const file = join(folder, 'scenario.json');
afterAll(() => rmSync(folder, { recursive: true }));
afterEach(() => {
  vi.restoreAllMocks();
  process.exitCode = undefined;
});

async function warrenRun(on_delivery: string) {
  const steps = ['work', 'work', 'nowhere'].map((routing_key) => ({ do: 'publish', routing_key }));
  const consumers = [{ name: 'worker', queue: 'work', on_delivery, prefetch: 1 }];
  writeFileSync(file, JSON.stringify({ queues: [{ name: 'work' }], consumers, steps }));
  const spies = [process.stdout, process.stderr].map((stream) => vi.spyOn(stream, 'write').mockReturnValue(true));
  await runCommand.parseAsync([file], { from: 'user' });
  const [stdout, stderr] = spies.map(({ mock }) => mock.calls.map(([text]) => text).join(''));
  return { stdout, stderr, status: process.exitCode };
}

test('says where the messages ended up', async () => {
  expect((await warrenRun('hold')).stdout.split('\n')).toEqual([
    `${file}: played 3 steps.`,
    'Publishes',
    '  2 routed: "m1" and "m2"',
    '  1 unroutable: "m3"',
    'Consumers',
    '  "worker" got 1 delivery: "m1"',
    'Queues',
    '  "work" has 1 unacked and 1 ready: "m2"',
    'Lost',
    '  1 unroutable',
    '',
  ]);
});

test('ends an endless loop with a message', async () => {
  expect(await warrenRun('requeue')).toEqual({
    stdout: '',
    stderr: expect.stringContaining('Endless loop'),
    status: 2,
  });
});
