import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { buildPackage } from '../cli/testing/package.ts';
import { largeDefinitions } from '../src-core/testing/large-hosts.ts';
import { printTable } from './support/table.ts';
import { medianMs } from './support/timing.ts';

const SIZES = [20, 1000, 10_000];
const RUNS = 3;

const COMMANDS = [
  'run new.json',
  'run new.link',
  'route new.json --exchange orders.0 --key orders.created',
  'check new.json',
  'test new.json',
  'diff old.json new.json',
  'export new.json --to definitions',
  'link new.json',
];

export async function run(seed: number): Promise<void> {
  const { folder, bin, file, warren, remove } = await buildPackage();
  mkdirSync(`${folder}/dist/site`);
  file('dist/site/index.html', '');

  const finish = async (command: string): Promise<string> => {
    const { status, stdout, stderr } = await warren(command.split(' '));
    assert(status === 0 || status === 1, stderr);
    return stdout;
  };
  const startServing = async (): Promise<void> => {
    const child = spawn(process.execPath, [bin, 'new.json', '--port', '0'], { cwd: folder });
    await once(child.stdout, 'data');
    child.kill();
  };

  const rows = new Map<string, Record<string, string | number>>();
  const record = async (command: string, nodes: number, action: () => unknown): Promise<void> => {
    const ms = await medianMs(action, RUNS);
    rows.set(command, { command, ...rows.get(command), [`${nodes.toLocaleString('en')} nodes`]: ms });
  };
  for (const nodes of SIZES) {
    const definitions = largeDefinitions('spread-out', nodes, seed);
    const messages = definitions.bindings
      .slice(0, nodes / 10)
      .map(({ source, routing_key }) => ({ exchange: source, routing_key }));
    file('old.json', { ...definitions, bindings: definitions.bindings.slice(1) });
    file('new.json', {
      ...definitions,
      steps: messages.map((message) => ({ do: 'publish', ...message })),
      tests: messages.map((message) => ({ ...message, expect: 'never', queues: [definitions.queues[0]!.name] })),
    });
    file('new.link', await finish('link new.json'));
    for (const command of COMMANDS) await record(`warren ${command.split(' --')[0]}`, nodes, () => finish(command));
    await record('warren new.json, until it listens', nodes, startServing);
  }

  printTable('Milliseconds from process start; a publish and a test for every ten nodes', [...rows.values()]);
  printTable('With no input', [
    { command: 'node, doing nothing', ms: await medianMs(() => execFileSync(process.execPath, ['--eval', ''])) },
    { command: 'warren --help', ms: await medianMs(() => finish('--help')) },
  ]);
  remove();
}
