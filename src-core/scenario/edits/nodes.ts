import { BUILT_IN_EXCHANGES } from '../built-ins.ts';
import {
  BLANK_MESSAGE,
  nodeId,
  type Consumer,
  type Exchange,
  type Host,
  type NodeId,
  type NodeKind,
  type Note,
  type Point,
  type Producer,
  type Queue,
} from '../model.ts';
import { EMPTY_TABLE } from '../table.ts';

export interface ItemOfKind {
  exchange: Exchange;
  queue: Queue;
  consumer: Consumer;
  producer: Producer;
  note: Note;
}

const { body, persistent, mandatory } = BLANK_MESSAGE;

const BLANK: { [Kind in NodeKind]: Omit<ItemOfKind[Kind], 'name'> } = {
  exchange: { type: 'direct', durable: true, auto_delete: false, internal: false, arguments: EMPTY_TABLE },
  queue: { durable: true, auto_delete: false, exclusive: false, arguments: EMPTY_TABLE },
  consumer: {
    queues: [],
    on_delivery: 'ack',
    prefetch: 1,
    priority: 0,
    connected: true,
    work_ms: 1000,
    failure_rate: 0,
    on_failure: 'reject',
    offset: 'next',
  },
  producer: { routing_keys: [], headers: [], mode: 'once', count: 10, rate: 1, body, persistent, mandatory },
  note: { text: '' },
};

export function itemsOf<Kind extends NodeKind>(host: Host, kind: Kind): readonly ItemOfKind[Kind][] {
  return host[`${kind}s`] as readonly ItemOfKind[Kind][];
}

export function takenNames(host: Host, kind: NodeKind): Set<string> {
  const names = itemsOf(host, kind).map(({ name }) => name);
  return new Set(kind === 'exchange' ? [...names, ...BUILT_IN_EXCHANGES.keys()] : names);
}

/** The name must be free. Without a position, the page finds one. */
export function addNode<Kind extends NodeKind>(
  host: Host,
  kind: Kind,
  fields: Partial<ItemOfKind[Kind]> & { name: string },
  at?: Point,
): Host {
  const item = Object.assign({ name: fields.name }, BLANK[kind], fields);
  const added = { ...host, [`${kind}s`]: [...itemsOf(host, kind), item] };
  return at ? moveNodes(added, [[nodeId(kind, fields.name), at]]) : added;
}

export function updateNode<Kind extends NodeKind>(
  host: Host,
  kind: Kind,
  name: string,
  change: Partial<Omit<ItemOfKind[Kind], 'name'>>,
): Host {
  return {
    ...host,
    [`${kind}s`]: itemsOf(host, kind).map((item) => (item.name === name ? { ...item, ...change } : item)),
  };
}

export function moveNodes(host: Host, moves: Iterable<readonly [NodeId, Point]>): Host {
  const positions = new Map(host.positions);
  for (const [id, { x, y }] of moves) positions.set(id, { x: Math.round(x), y: Math.round(y) });
  return { ...host, positions };
}
