import { DELAYED_TYPE, routingType } from '../routing/exchange-types/index.ts';
import { exchangesByName } from '../scenario/built-ins.ts';
import type { Rename } from '../scenario/edits/rename.ts';
import { nodeId, type Host, type NodeId, type Topology } from '../scenario/model.ts';
import { queueSettings } from '../scenario/settings.ts';
import { blankNode, type Node, type NodeOf, type QueueNode, type Spec } from './nodes.ts';

/** The part of a host that a timed edit changes. */
export type Design = Topology & Pick<Host, 'consumers' | 'producers'>;

/** One version of the design, with the node that plays each part of it. */
export interface Setup {
  readonly design: Design;
  /** In file order. */
  readonly specs: ReadonlyMap<Node, Spec>;
  /** By the names that this version uses. */
  readonly nodes: ReadonlyMap<NodeId, Node>;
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
  return nodes.get(nodeId(kind, name)) as NodeOf<Kind> | undefined;
}

/** Every node that a run has had, under the name that the document last gave it. Steps use these names. */
export class Cast {
  readonly nodes = new Map<NodeId, Node>();

  rename({ kind, from, to }: Rename): void {
    const node = this.nodes.get(nodeId(kind, from));
    if (!node) return;
    this.nodes.delete(node.label.id);
    Object.assign(node.label, { id: nodeId(kind, to), name: to });
    this.nodes.set(node.label.id, node);
  }

  /** With `previous`, what has not changed keeps its spec, so that an edit can pass over it. */
  setup(design: Design, previous?: Setup): Setup {
    const specs = new Map<Node, Spec>();
    const nodes = new Map<NodeId, Node>();
    const queues = new Map<string, QueueNode>();
    const samePolicies = design.policies === previous?.design.policies && design.details === previous.design.details;
    const add = (kind: Node['kind'], item: Spec['item'], makeSpec = () => ({ kind, item }) as Spec): void => {
      const id = nodeId(kind, item.name);
      let node = this.nodes.get(id);
      const known = node && previous?.specs.get(node);
      const spec = known?.item === item && (samePolicies || kind !== 'queue') ? known : makeSpec();
      if (!node) this.nodes.set(id, (node = blankNode(spec, { id, name: item.name })));
      specs.set(node, spec);
      nodes.set(id, node);
      if (node.kind === 'queue') queues.set(item.name, node);
    };
    for (const item of exchangesByName(design).values()) add('exchange', item);
    for (const item of design.queues)
      add('queue', item, () => ({ kind: 'queue', item, settings: queueSettings(item, design) }));
    for (const item of design.consumers) add('consumer', item);
    for (const item of design.producers) add('producer', item);
    const stopsMessages = design.exchanges.some((exchange) => exchange.type === DELAYED_TYPE || !routingType(exchange));
    const formerQueues = new Map(previous?.formerQueues);
    for (const [name, queue] of previous?.queues ?? []) if (!queues.has(name)) formerQueues.set(name, queue);
    return { design, specs, nodes, queues, formerQueues, stopsMessages };
  }
}
