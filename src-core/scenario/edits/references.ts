import { DEFAULT_EXCHANGE } from '../built-ins.ts';
import { nodeId, parseNodeId, type Consumer, type Host, type NodeKind, type Producer, type Step } from '../model.ts';
import { textField, withField, type Table } from '../table.ts';

/** The new name of a node, or undefined when it is gone. */
export type Renaming = (kind: NodeKind, name: string) => string | undefined;

interface Route {
  readonly exchange: string;
  readonly routing_key?: string | undefined;
}

/** Maps a list and drops what became undefined. An unchanged list or item keeps its identity, so nothing redraws. */
function revise<T>(items: readonly T[], change: (item: T) => T | undefined): readonly T[] {
  const revised = items.map(change);
  return revised.every((item, at) => item === items[at]) ? items : revised.filter((item) => item !== undefined);
}

function patched<T extends object>(item: T, change: Partial<T>): T {
  return Object.entries(change).every(([key, value]) => item[key as keyof T] === value) ? item : { ...item, ...change };
}

/**
 * Renames or removes nodes together with everything that names them. Tests and policies are never removed: a test that
 * names a deleted queue should fail, and a policy may serve other queues.
 */
export function rewriteNames(host: Host, renamed: Renaming): Host {
  const kept: (kind: NodeKind, name: string) => string = (kind, name) => renamed(kind, name) ?? name;

  /** On the default exchange the key is a queue's name. */
  const route = <T extends Route>(item: T, rename: Renaming = renamed): T | undefined => {
    const exchange = rename('exchange', item.exchange);
    if (exchange === undefined) return undefined;
    if (exchange !== DEFAULT_EXCHANGE || item.routing_key === undefined) return patched<Route>(item, { exchange }) as T;
    const routing_key = rename('queue', item.routing_key);
    return routing_key === undefined ? undefined : (patched<Route>(item, { routing_key }) as T);
  };

  const table = (fields: Table, prefix: string, rename: Renaming): Table => {
    const set = (target: Table, name: string, value: string | undefined): Table =>
      textField(target, name) === value ? target : withField(target, name, value);
    const alternate = textField(fields, 'alternate-exchange');
    const result = alternate ? set(fields, 'alternate-exchange', rename('exchange', alternate)) : fields;
    const [exchangeKey, keyKey] = [`${prefix}dead-letter-exchange`, `${prefix}dead-letter-routing-key`];
    const exchange = textField(fields, exchangeKey);
    if (exchange === undefined) return result;
    const target = route({ exchange, routing_key: textField(fields, keyKey) }, rename);
    return set(set(result, exchangeKey, target?.exchange), keyKey, target?.routing_key);
  };

  const nodes = <T extends { readonly name: string }>(
    kind: NodeKind,
    items: readonly T[],
    change: (item: T) => Partial<T>,
  ): readonly T[] =>
    revise(items, (item) => {
      const name = renamed(kind, item.name);
      return name === undefined ? undefined : patched(item, { ...change(item), name });
    });

  const replyTo = (name: string | undefined): string | undefined => name && renamed('queue', name);

  const consumer = ({ queues, publish, park }: Consumer): Partial<Consumer> => ({
    queues: revise(queues, (name) => renamed('queue', name)) as string[],
    publish: typeof publish === 'object' ? route(publish) : publish,
    park: park && route(park),
  });

  const producer = ({ exchange, routing_keys, reply_to }: Producer): Partial<Producer> => ({
    exchange: exchange && renamed('exchange', exchange),
    routing_keys:
      exchange === DEFAULT_EXCHANGE ? (revise(routing_keys, (key) => kept('queue', key)) as string[]) : routing_keys,
    reply_to: replyTo(reply_to),
  });

  const step = (item: Step): Step | undefined => {
    if (item.do === 'publish') {
      const published = route(item);
      return published && patched(published, { reply_to: replyTo(item.reply_to) });
    }
    const kind = (['consumer', 'producer', 'queue'] as const).find((key) => key in item);
    if (!kind) return item;
    const name = renamed(kind, item[kind as keyof Step]);
    return name === undefined ? undefined : patched<Step>(item, { [kind]: name });
  };

  const positions: [ReturnType<typeof nodeId>, { x: number; y: number }][] = [];
  for (const [id, point] of host.positions) {
    const { kind, name } = parseNodeId(id);
    const newName = renamed(kind, name);
    if (newName !== undefined) positions.push([newName === name ? id : nodeId(kind, newName), point]);
  }

  return {
    ...host,
    exchanges: nodes('exchange', host.exchanges, (item) => ({ arguments: table(item.arguments, 'x-', renamed) })),
    queues: nodes('queue', host.queues, (item) => ({ arguments: table(item.arguments, 'x-', renamed) })),
    consumers: nodes('consumer', host.consumers, consumer),
    producers: nodes('producer', host.producers, producer),
    notes: nodes('note', host.notes, () => ({})),
    bindings: revise(host.bindings, (binding) => {
      const source = renamed('exchange', binding.source);
      const destination = renamed(binding.destination_type, binding.destination);
      return source === undefined || destination === undefined ? undefined : patched(binding, { source, destination });
    }),
    policies: revise(host.policies, (policy) => patched(policy, { definition: table(policy.definition, '', kept) })),
    steps: revise(host.steps, step),
    tests: revise(host.tests, (test) =>
      patched(route(test, kept)!, { queues: revise(test.queues, (name) => kept('queue', name)) as string[] }),
    ),
    positions: new Map(positions),
  };
}
