import assert from 'node:assert/strict';
import { Qlobber, QlobberDedup } from 'qlobber';
import { createRouter, type Headers, type ScenarioRouter } from '../src-core/index.ts';
import { seededRandom, type Random } from '../src-core/testing/random.ts';
import { printTable, type Row } from './support/table.ts';
import { race } from './support/timing.ts';
import { topicWorkload } from './support/topics.ts';

const SIZES = [10, 1000, 100_000];
const MESSAGES = 25_000;
const ROUNDS = 7;
const REPEATING = 1000;

const nanoseconds = (ms: number): number => (ms * 1e6) / MESSAGES;
const times = <T>(length: number, make: (at: number) => T): T[] => Array.from({ length }, (_, at) => make(at));

export async function run(seed: number): Promise<void> {
  const random = seededRandom(seed);
  const distinct: Row[] = [];
  const repeating: Row[] = [];
  for (const size of SIZES) {
    const { patterns, key } = topicWorkload(random, size);
    const keys = new Set<string>();
    while (keys.size < MESSAGES * (ROUNDS + 1)) keys.add(key());
    distinct.push(await againstQlobber(patterns, [...keys], 0));
    const few = [...keys].slice(0, REPEATING);
    repeating.push(
      await againstQlobber(
        patterns,
        times(keys.size, () => random.pick(few)),
        REPEATING,
      ),
    );
  }
  printTable('Topic, distinct keys (goal: 5 times the faster qlobber)', distinct);
  printTable('Topic, 1,000 repeating keys, qlobber’s cache on (goal: 2 times)', repeating);
  for (const type of ['direct', 'headers'] as const) {
    printTable(
      `One match on a ${type} exchange, 1,000 different messages (goal: within 5 times the cost at 10)`,
      await oneMatch(random, type, REPEATING),
    );
    printTable(`The same with messages spread over all the bindings`, await oneMatch(random, type, Infinity));
  }
}

/** One exchange named x, with a queue for each binding. */
function routerOf(type: string, bindings: readonly object[]): ScenarioRouter {
  return createRouter({
    exchanges: [{ name: 'x', type }],
    queues: bindings.map((_, at) => ({ name: `q${at}` })),
    bindings: bindings.map((binding, at) => ({ source: 'x', destination: `q${at}`, ...binding })),
  });
}

async function againstQlobber(patterns: string[], keys: string[], cache_splits: number): Promise<Row> {
  const router = routerOf(
    'topic',
    patterns.map((routing_key) => ({ routing_key })),
  );
  const plain = new Qlobber({ cache_splits });
  const dedup = new QlobberDedup({ cache_splits });
  patterns.forEach((pattern, at) => [plain, dedup].forEach((matcher) => matcher.add(pattern, `q${at}`)));

  // Each round has keys of its own, and each contender a loop of its own, so that none is slowed by a shared call site.
  const [first, second, third] = times(3, () =>
    times(ROUNDS + 1, (at) => keys.slice(at * MESSAGES, (at + 1) * MESSAGES)),
  );
  const [warren, ...qlobbers] = await race(
    [
      () => first!.pop()!.reduce((sum, key) => sum + router.route('x', key).length, 0),
      () => second!.pop()!.reduce((sum, key) => sum + plain.match(key).length, 0),
      () => third!.pop()!.reduce((sum, key) => sum + dedup.match(key).size, 0),
    ],
    ROUNDS,
  );
  let reached = 0;
  for (const key of keys) {
    const queues = router.route('x', key).sort();
    assert.deepEqual(queues, [...dedup.match(key)].sort(), `Warren and qlobber differ on ${key}`);
    reached += queues.length;
  }
  return {
    bindings: patterns.length,
    'queues a key': reached / keys.length,
    'Warren ns': nanoseconds(warren!),
    'Qlobber ns': nanoseconds(qlobbers[0]!),
    'QlobberDedup ns': nanoseconds(qlobbers[1]!),
    'times faster': Math.min(...qlobbers) / warren!,
  };
}

async function oneMatch(random: Random, type: 'direct' | 'headers', different: number): Promise<Row[]> {
  const regions = times(8, () => random.word());
  const contenders = SIZES.map((size) => {
    const addresses = times(size, (at): { key: string; headers: Headers } =>
      type === 'direct'
        ? { key: `${random.word()}.${at}`, headers: {} }
        : {
            key: '',
            headers: { region: random.pick(regions), tenant: `${random.word()}-${at}`, urgent: at % 2 === 0 },
          },
    );
    const router = routerOf(
      type,
      addresses.map(({ key, headers }) => ({ routing_key: key, arguments: headers })),
    );
    const used = times(Math.min(different, MESSAGES), () => random.below(size));
    // Copies, because real messages do not share their strings with the bindings.
    const copies = structuredClone(used.map((at) => ({ ...addresses[at]! })));
    copies.forEach(({ key, headers }, at) => assert.deepEqual(router.route('x', key, headers), [`q${used[at]}`]));
    const messages = times(MESSAGES, (at) => copies[at % copies.length]!);
    return () => messages.reduce((sum, { key, headers }) => sum + router.route('x', key, headers).length, 0);
  });
  const results = await race(contenders);
  return results.map((ms, at) => ({
    bindings: SIZES[at]!,
    ns: nanoseconds(ms),
    'times the cost at 10': ms / results[0]!,
  }));
}
