import assert from 'node:assert/strict';
import { definitions } from '../../src-core/formats/exports/definitions.ts';
import { BUILT_IN_EXCHANGES } from '../../src-core/scenario/built-ins.ts';
import { loadScenario } from '../../src-core/scenario/load.ts';
import type { Host, Scenario } from '../../src-core/scenario/model.ts';
import { isServerNamed } from '../../src-core/scenario/names.ts';
import { queueType } from '../../src-core/scenario/settings.ts';
import { api } from '../local-broker.ts';

/** Imports the export, and compares what the broker then holds with the scenario. */
export async function checkDefinitions(scenario: Scenario): Promise<void> {
  await api('POST', 'definitions', definitions.write(scenario).text);
  for (const host of scenario.hosts) assert.deepEqual(comparable(await readHost(host)), comparable(host));
}

/** A broker's own export leaves out internal exchanges, so the exchanges come from its list. */
async function readHost({ name }: Host): Promise<Host> {
  const read = async (path: string): Promise<unknown> =>
    JSON.parse(await api('GET', `${path}/${encodeURIComponent(name)}`));
  const file = { ...((await read('definitions')) as object), exchanges: await read('exchanges') };
  const [host] = loadScenario(file).scenario.hosts;
  return { ...host, exchanges: host.exchanges.map(({ extra: _statistics, ...exchange }) => exchange) };
}

/** A broker keeps no order and no duplicates, and spells out each queue's type. Temporary queues are not exported. */
function comparable(host: Host): Record<string, Set<unknown>> {
  const isKept = (name: string): boolean => !isServerNamed(name);
  const queues = host.queues.map((queue) => ({
    name: queue.name,
    durable: queue.durable,
    auto_delete: queue.auto_delete,
    arguments: { ...queue.arguments, 'x-queue-type': queueType(queue, host) },
  }));
  const distinct = (items: readonly object[]): Set<unknown> =>
    new Set(new Map(items.map((item) => [JSON.stringify(item), item])).values());
  return {
    exchanges: distinct(host.exchanges.filter(({ name }) => !BUILT_IN_EXCHANGES.has(name))),
    queues: distinct(queues.filter(({ name }) => isKept(name))),
    bindings: distinct(host.bindings.filter(({ destination }) => isKept(destination))),
    policies: distinct(host.policies),
  };
}
