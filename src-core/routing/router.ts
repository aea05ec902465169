import { DEFAULT_EXCHANGE, exchangesByName } from '../scenario/built-ins.ts';
import type { Binding, Exchange, Topology } from '../scenario/model.ts';
import { alternateExchange } from '../scenario/settings.ts';
import { EMPTY_TABLE, type Table } from '../scenario/table.ts';
import { hasExtraKeys, toEnvelope, type Envelope } from './envelope.ts';
import type { Matcher } from './exchange-types/exchange-type.ts';
import { routingType } from './exchange-types/index.ts';
import { Hits } from './hits.ts';
import { exchangeMatcher, type Matchers } from './matchers/index.ts';

/** Why a broker closes the channel instead of routing a publish. */
export type Refusal = 'missing-exchange' | 'internal-exchange' | 'bad-cc';

export interface Watcher {
  /** Called as a message enters an exchange. True stops it there, as a delayed exchange does. */
  holds?(exchange: Exchange): boolean;
  /** Called once an exchange has decided, with the indexes in `topology.bindings` that matched. */
  decided?(exchange: Exchange, matched: number[], usedAlternate: string | undefined): void;
}

interface ExchangeNode {
  readonly exchange: Exchange;
  /** Indexes in `topology.bindings`, of those whose destination exists. */
  readonly bindings: number[];
  /** Made when the first message arrives, so that an edit to a large topology costs little. */
  table: RoutingTable | undefined;
  visited: number;
}

interface RoutingTable {
  readonly matcher: Matcher | undefined;
  readonly joinsKeys: boolean;
  /** For each binding, a queue's index, or the bitwise complement of an exchange's. */
  readonly targets: Int32Array;
  readonly alternate: ExchangeNode | undefined;
  /** For each binding, its queue's name. Undefined when a message may go on to another exchange. */
  readonly queues: readonly string[] | undefined;
}

const NO_KEYS: readonly string[] = [];

/** Routes messages through one virtual host. Each exchange is visited once, and each queue gets one copy. */
export class Router {
  readonly topology: Topology;
  private readonly matchers: Matchers | undefined;
  private readonly nodes: ExchangeNode[];
  private readonly exchangeIndexes = new Map<string, number>();
  private readonly queueIndexes = new Map<string, number>();
  private readonly queueNames: string[];
  /** A queue or exchange is marked with the number of the message that last reached it, so nothing needs clearing. */
  private readonly queueMarks: Int32Array;
  private mark = 0;
  private readonly hits = new Hits();
  private readonly reached: Int32Array;
  private readonly pending: Int32Array;
  private lastName: string | undefined;
  private lastIndex = -1;

  constructor(topology: Topology, matchers?: Matchers) {
    this.topology = topology;
    this.matchers = matchers;
    this.nodes = [...exchangesByName(topology).values()].map((exchange) => ({
      exchange,
      bindings: [],
      table: undefined,
      visited: 0,
    }));
    this.nodes.forEach(({ exchange }, index) => this.exchangeIndexes.set(exchange.name, index));
    this.queueNames = topology.queues.map(({ name }) => name);
    this.queueNames.forEach((name, index) => this.queueIndexes.set(name, index));
    this.queueMarks = new Int32Array(this.queueNames.length);
    this.reached = new Int32Array(this.queueNames.length);
    this.pending = new Int32Array(this.nodes.length);
    topology.bindings.forEach((binding, index) => {
      if (binding.source !== DEFAULT_EXCHANGE && this.targetOf(binding) !== undefined)
        this.node(binding.source)?.bindings.push(index);
    });
  }

  exchange(name: string): Exchange | undefined {
    return this.node(name)?.exchange;
  }

  hasQueue(name: string): boolean {
    return this.queueIndexes.has(name);
  }

  /** Indexes in `topology.bindings` of the exchange's bindings that are in force. */
  bindingsOf(exchange: string): readonly number[] {
    return this.node(exchange)?.bindings ?? [];
  }

  refusal(exchange: string, headers: Table): Refusal | undefined {
    const node = this.node(exchange);
    if (!node) return 'missing-exchange';
    if (node.exchange.internal) return 'internal-exchange';
    return hasExtraKeys(headers) && !toEnvelope('', headers) ? 'bad-cc' : undefined;
  }

  /** The queues that a client's publish reaches: none if it is refused. */
  route(exchange: string, routingKey: string, headers: Table = EMPTY_TABLE): string[] {
    const index = this.indexOf(exchange);
    if (index < 0) return [];
    const node = this.nodes[index]!;
    if (node.exchange.internal) return [];
    if (hasExtraKeys(headers)) {
      const envelope = toEnvelope(routingKey, headers);
      return envelope ? this.deliver(exchange, envelope) : [];
    }
    const table = (node.table ??= this.buildTable(node));
    return table.queues
      ? this.oneHop(table, table.queues, routingKey, headers)
      : this.walk(index, routingKey, NO_KEYS, headers, undefined);
  }

  /** The queues reached from inside the broker, as by a dead letter, for which an internal exchange is open. */
  deliver(exchange: string, { keys, headers }: Envelope, watcher?: Watcher): string[] {
    const index = this.indexOf(exchange);
    return index < 0 ? [] : this.walk(index, keys[0]!, keys, headers, watcher);
  }

  /** Most exchanges lead only to queues, and for them a walk's bookkeeping would cost as much as the matching. */
  private oneHop({ matcher, targets }: RoutingTable, queues: readonly string[], key: string, headers: Table): string[] {
    const { hits, queueMarks } = this;
    hits.count = 0;
    matcher?.match(key, headers, hits);
    const { count, positions } = hits;
    if (count < 2) return count === 0 ? [] : [queues[positions[0]!]!];

    const mark = this.nextMark();
    let reachedCount = 0;
    for (let at = 0; at < count; at++) {
      const target = targets[positions[at]!]!;
      if (queueMarks[target] !== mark) this.reached[reachedCount++] = target;
      queueMarks[target] = mark;
    }
    return this.namesReached(reachedCount);
  }

  private walk(
    first: number,
    key: string,
    keys: readonly string[],
    headers: Table,
    watcher: Watcher | undefined,
  ): string[] {
    const { nodes, hits, pending, reached, queueMarks } = this;
    const mark = this.nextMark();
    let pendingCount = 1;
    let reachedCount = 0;
    pending[0] = first;
    nodes[first]!.visited = mark;

    for (let next = 0; next < pendingCount; next++) {
      const node = nodes[pending[next]!]!;
      if (watcher?.holds?.(node.exchange)) continue;
      const { matcher, joinsKeys, targets, alternate } = (node.table ??= this.buildTable(node));
      hits.count = 0;
      if (keys.length < 2) matcher?.match(key, headers, hits);
      else if (joinsKeys) matcher?.match(keys.join('\0'), headers, hits);
      else for (const each of keys) matcher?.match(each, headers, hits);

      for (let at = 0; at < hits.count; at++) {
        const target = targets[hits.positions[at]!]!;
        if (target >= 0) {
          if (queueMarks[target] !== mark) reached[reachedCount++] = target;
          queueMarks[target] = mark;
        } else if (nodes[~target]!.visited !== mark) {
          nodes[~target]!.visited = mark;
          pending[pendingCount++] = ~target;
        }
      }
      const fallback = hits.count === 0 ? alternate : undefined;
      if (fallback && fallback.visited !== mark) {
        fallback.visited = mark;
        pending[pendingCount++] = this.exchangeIndexes.get(fallback.exchange.name)!;
      }
      watcher?.decided?.(node.exchange, this.matchedBindings(node), fallback?.exchange.name);
    }

    return this.namesReached(reachedCount);
  }

  private namesReached(count: number): string[] {
    const { queueNames, reached } = this;
    // oxlint-disable-next-line unicorn/no-new-array -- a list made at its final size is much faster than one that grows
    const names = new Array<string>(count);
    for (let at = 0; at < count; at++) names[at] = queueNames[reached[at]!]!;
    return names;
  }

  private buildTable({ exchange, bindings: indexes }: ExchangeNode): RoutingTable {
    if (exchange.name === DEFAULT_EXCHANGE) return this.defaultTable();
    const bindings = indexes.map((index) => this.topology.bindings[index]!);
    const type = routingType(exchange);
    const alternate = type && alternateExchange(exchange, this.topology.policies)?.value;
    const onlyQueues = !alternate && bindings.every(({ destination_type }) => destination_type === 'queue');
    return {
      matcher: exchangeMatcher(exchange, bindings, this.matchers),
      joinsKeys: type?.joinsKeys ?? false,
      targets: Int32Array.from(bindings, (binding) => this.targetOf(binding)!),
      alternate: alternate ? this.node(alternate) : undefined,
      queues: onlyQueues ? bindings.map(({ destination }) => destination) : undefined,
    };
  }

  private defaultTable(): RoutingTable {
    const match: Matcher['match'] = (key, _headers, hits) => {
      const index = this.queueIndexes.get(key);
      if (index !== undefined) hits.add(index);
    };
    return {
      matcher: { match },
      joinsKeys: false,
      targets: Int32Array.from(this.queueNames.keys()),
      alternate: undefined,
      queues: this.queueNames,
    };
  }

  private matchedBindings({ exchange, bindings }: ExchangeNode): number[] {
    if (exchange.name === DEFAULT_EXCHANGE) return [];
    const positions = new Set(this.hits.positions.slice(0, this.hits.count).sort());
    return [...positions].map((position) => bindings[position]!);
  }

  private targetOf({ destination, destination_type }: Binding): number | undefined {
    if (destination_type === 'queue') return this.queueIndexes.get(destination);
    const index = destination === DEFAULT_EXCHANGE ? undefined : this.exchangeIndexes.get(destination);
    return index === undefined ? undefined : ~index;
  }

  private node(name: string): ExchangeNode | undefined {
    const index = this.indexOf(name);
    return index < 0 ? undefined : this.nodes[index];
  }

  /** Most messages go to the same exchange as the one before. */
  private indexOf(name: string): number {
    if (name !== this.lastName) {
      this.lastName = name;
      this.lastIndex = this.exchangeIndexes.get(name) ?? -1;
    }
    return this.lastIndex;
  }

  private nextMark(): number {
    if (++this.mark < 2 ** 30) return this.mark;
    this.queueMarks.fill(0);
    for (const node of this.nodes) node.visited = 0;
    return (this.mark = 1);
  }
}
