import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import amqp from 'amqplib';
import { amqplib } from '../../src-core/formats/exports/amqplib.ts';
import { definitions } from '../../src-core/formats/exports/definitions.ts';
import type { ExportFormat } from '../../src-core/formats/exports/export-format.ts';
import { pika } from '../../src-core/formats/exports/pika.ts';
import type { Host, Scenario, Step } from '../../src-core/scenario/model.ts';
import { queueSettings, type QueueSettings } from '../../src-core/scenario/settings.ts';
import { runScenario } from '../../src-core/simulation/run.ts';
import { AMQP_URL, api } from '../local-broker.ts';

export interface Program {
  readonly format: ExportFormat;
  /** Reads the program from standard input. */
  readonly command: readonly [string, ...string[]];
}

export const PROGRAMS: readonly Program[] = [
  { format: pika, command: [process.env.PYTHON ?? '/usr/bin/python3', '-'] },
  { format: amqplib, command: [process.execPath, '--input-type=module'] },
];

/** Runs the exported program, and compares the messages that it leaves in each queue with Warren's own run. */
export async function checkProgram({ format, command: [file, ...args] }: Program, given: Scenario): Promise<void> {
  const mapHosts = (change: (host: Host) => Host): Scenario => ({
    ...given,
    hosts: given.hosts.map(change) as [Host, ...Host[]],
  });
  const scenario = mapHosts(withDisconnects);
  const policiesOnly = mapHosts((host) => ({ ...host, exchanges: [], queues: [], bindings: [] }));
  await api('POST', 'definitions', definitions.write(policiesOnly).text);

  const env = { ...process.env, AMQP_URL, CONSUME_SECONDS: '0' };
  const running = promisify(execFile)(file, args, { env, cwd: new URL('.', import.meta.url), timeout: 60_000 });
  running.child.stdin!.end(format.write(scenario).text);
  await running;

  for (const host of scenario.hosts) {
    const { queues } = runScenario(host, scenario.seed);
    // Exclusive queues went with the program, and basic.get reads neither a stream nor a quorum queue with a single active consumer.
    const names = host.queues
      .filter((queue) => Object.hasOwn(queues, queue.name) && !queue.exclusive && canGet(queueSettings(queue, host)))
      .map(({ name }) => name);
    // Warren and the programs each number the producers' messages in their own way.
    const stepIds = new Set<unknown>(host.steps.flatMap((step) => (step.do === 'publish' ? step.id : [])));
    const label = (id: unknown): unknown => (stepIds.has(id) ? id : 'from a producer');
    const found = await drain(host.name, names);
    assert.deepEqual(
      names.map((name) => [name, found.get(name)!.map(label)]),
      names.map((name) => [name, queues[name]!.messages.map(({ id }) => label(id))]),
    );
  }
}

const canGet = ({ type, 'single-active-consumer': single }: QueueSettings): boolean =>
  type === 'classic' || (type === 'quorum' && !single?.value);

/** A program's consumers leave when it ends. As steps, they leave Warren's run too, and in the same order. */
function withDisconnects(host: Host): Host {
  const disconnects = host.consumers.map(({ name }): Step => ({ do: 'disconnect', consumer: name }));
  return { ...host, steps: [...host.steps, ...disconnects] };
}

async function drain(vhost: string, queues: readonly string[]): Promise<Map<string, unknown[]>> {
  const connection = await amqp.connect(`${AMQP_URL}/${encodeURIComponent(vhost)}`, { noDelay: true });
  try {
    // A failure also rejects the call that caused it.
    const channel = (await connection.createChannel()).on('error', () => {});
    const found = new Map<string, unknown[]>();
    for (const queue of queues) {
      const ids: unknown[] = [];
      for (let message; (message = await channel.get(queue.replace(/[\r\n]/g, ''), { noAck: true }));)
        ids.push(message.properties.messageId);
      found.set(queue, ids);
    }
    return found;
  } finally {
    await connection.close();
  }
}
