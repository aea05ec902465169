// Checks the exports against a RabbitMQ on 127.0.0.1 (guest/guest, with the management plugin).
// By default a few recordings of each kind are tried; `--all` tries every one.
import { randomUUID } from 'node:crypto';
import { describe, it } from 'node:test';
import { holdsNull } from '../src-core/formats/exports/support/tables.ts';
import { awkwardFile, shopFile, typedFile } from '../src-core/formats/exports/testing/scenarios.ts';
import type { Host, Scenario } from '../src-core/scenario/model.ts';
import { hostOf } from '../src-core/testing/hosts.ts';
import { recordingKinds, recordings } from '../src-core/testing/recordings.ts';
import { checkDefinitions } from './exports/check-definitions.ts';
import { checkProgram, PROGRAMS, type Program } from './exports/check-program.ts';
import { api } from './local-broker.ts';

const perKind = process.argv.includes('--all') ? Infinity : 2;
const recorded = recordingKinds.flatMap((kind) => recordings(kind).slice(0, perKind)) as {
  name: string;
  scenario: object;
}[];

/** Each file of a case becomes a virtual host. */
const CASES: [name: string, files: object[]][] = [
  ['a shop', [shopFile]],
  ['awkward names', [awkwardFile]],
  ['typed values', [typedFile]],
  ['two virtual hosts', [shopFile, awkwardFile]],
  ['a default queue type', [{ default_queue_type: 'quorum', queues: [{ name: 'replicated' }] }]],
  ...recorded.map(({ name, scenario }): [string, object[]] => [name, [scenario]]),
];

/** Names the virtual hosts so that none exists yet, and deletes those that `check` created. */
async function inNewHosts(files: object[], check: (scenario: Scenario) => Promise<void>): Promise<void> {
  const hosts = files.map((file) => ({ ...hostOf(file), name: `warren exports/${randomUUID()}` }));
  try {
    await check({ title: '', seed: 0, hosts: hosts as [Host, ...Host[]] });
  } finally {
    await Promise.allSettled(hosts.map(({ name }) => api('DELETE', `vhosts/${encodeURIComponent(name)}`)));
  }
}

/** The export warns that an import refuses these. */
function withoutNullConditions(scenario: Scenario): Scenario {
  const hosts = scenario.hosts.map((host): Host => ({
    ...host,
    bindings: host.bindings.filter((binding) => !holdsNull(binding.arguments)),
  }));
  return { ...scenario, hosts: hosts as [Host, ...Host[]] };
}

void describe('definitions load into RabbitMQ', () => {
  for (const [name, files] of CASES)
    void it(name, () => inNewHosts(files, (scenario) => checkDefinitions(withoutNullConditions(scenario))));
});

// Messages go on expiring after a program ends, so what is left of them cannot be compared. A program skips restarts.
const TIMELESS = CASES.filter(([, files]) => !/message-ttl|expir|"restart"/.test(JSON.stringify(files)));

/** pika cancels a consumer before it closes the channel, so the next one is served before anything is requeued. */
const handsOverEarly = ({ format }: Program, files: object[]): boolean =>
  format.id === 'pika' && JSON.stringify(files).includes('single-active-consumer');

for (const program of PROGRAMS) {
  void describe(`the ${program.format.id} program fills the queues that Warren predicts`, () => {
    for (const [name, files] of TIMELESS)
      void it(name, { skip: handsOverEarly(program, files) }, () =>
        inNewHosts(files, (scenario) => checkProgram(program, scenario)),
      );
  });
}
