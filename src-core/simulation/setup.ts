import { DELAYED_TYPE, routingType } from '../routing/exchange-types/index.ts';
import { exchangesByName } from '../scenario/built-ins.ts';
import type { Rename } from '../scenario/edits/rename.ts';
import { nodeId, type Design } from '../scenario/model.ts';
import { queueSettings } from '../scenario/settings.ts';
import { blankNode, type Node, type NodeOf, type QueueNode, type Spec } from './nodes.ts';

/** Nodes by kind and name. */
export type Directory = { readonly [Kind in Node['kind']]: Map<string, NodeOf<Kind>> };

const emptyDirectory = (): Directory => ({
  exchange: new Map(),
  queue: new Map(),
  consumer: new Map(),
  producer: new Map(),
});

/** One version of the design, with the node that plays each part of it. */
export interface Setup {
  readonly design: Design;
  /** In file order. */
  readonly specs: ReadonlyMap<Node, Spec>;
  /** By the names that this version uses. */
  readonly nodes: Directory;
  readonly queues: ReadonlyMap<string, QueueNode>;
  /** Names that queues had in earlier versions, which messages may still carry in `reply_to`. */
  readonly formerQueues: ReadonlyMap<string, QueueNode>;
  /** Whether some exchange is delayed or not simulated. Most routing need not look out for them. */
  readonly stopsMessages: boolean;
}

export function nodeIn<Kind extends Node['kind']>(
  { nodes }: Pick<Setup, 'nodes'>,
  kind: Kind,
  name: string,
): NodeOf<Kind> | undefined {
  return nodes[kind].get(name);
}

/** Every node that a run has had, under the name that the document last gave it. Steps use these names. */
export class Cast {
  readonly nodes = emptyDirectory();

  rename({ kind, from, to }: Rename): void {
    if (kind === 'note') return;
    const byName: Map<string, Node> = this.nodes[kind];
    const node = byName.get(from);
    if (!node) return;
    byName.delete(from);
    byName.set(to, node);
    Object.assign(node.label, { id: nodeId(kind, to), name: to });
  }

  /** With `previous`, what has not changed keeps its spec, so that an edit can pass over it. */
  setup(design: Design, previous?: Setup): Setup {
    const specs = new Map<Node, Spec>();
    const nodes = emptyDirectory();
    const samePolicies = design.policies === previous?.design.policies && design.details === previous.design.details;
    const add = (kind: Node['kind'], item: Spec['item'], makeSpec = () => ({ kind, item }) as Spec): void => {
      const { name } = item;
      let node = nodeIn(this, kind, name);
      const known = node && previous?.specs.get(node);
      const spec = known?.item === item && (samePolicies || kind !== 'queue') ? known : makeSpec();
      node ??= blankNode(spec, { id: nodeId(kind, name), name });
      specs.set(node, spec);
      for (const directory of [this.nodes, nodes]) (directory[kind] as Map<string, Node>).set(name, node);
    };
    for (const item of exchangesByName(design).values()) add('exchange', item);
    for (const item of design.queues)
      add('queue', item, () => ({ kind: 'queue', item, settings: queueSettings(item, design) }));
    for (const item of design.consumers) add('consumer', item);
    for (const item of design.producers) add('producer', item);
    const stopsMessages = design.exchanges.some((exchange) => exchange.type === DELAYED_TYPE || !routingType(exchange));
    const formerQueues = new Map(previous?.formerQueues);
    for (const [name, queue] of previous?.queues ?? []) if (!nodes.queue.has(name)) formerQueues.set(name, queue);
    return { design, specs, nodes, queues: nodes.queue, formerQueues, stopsMessages };
  }
}
