import { toEnvelope } from '../routing/envelope.ts';
import { routingType } from '../routing/exchange-types/index.ts';
import { Router } from '../routing/router.ts';
import { traceDelivery, type Address, type Trace } from '../routing/trace.ts';
import { DEFAULT_EXCHANGE, exchangesByName } from '../scenario/built-ins.ts';
import { nodeId, type Binding, type Exchange, type NodeId, type Topology } from '../scenario/model.ts';
import { alternateExchange } from '../scenario/settings.ts';
import { cached } from './cached.ts';
import { bindingConditions, type Takes } from './conditions.ts';
import { EVERYTHING, NOTHING, type Formula, type Logic } from './logic/formula.ts';
import { keyAutomaton, type KeyState } from './logic/key-automaton.ts';
import { alongAnyPath, type Steps } from './paths.ts';
import { Solver } from './solver.ts';

/** An exchange or a queue, with the links that are in force. */
export interface Place {
  readonly id: NodeId;
  readonly name: string;
  /** Undefined for a queue. */
  readonly exchange: Exchange | undefined;
  readonly out: Map<Place, Link>;
  /** Without the default exchange's. */
  readonly into: Link[];
  /** The links in `out` that lead to exchanges. */
  readonly onward: Link[];
  alternate: Place | undefined;
}

/** All that leads straight from an exchange to one place: bindings, or being its alternate. */
export interface Link {
  readonly from: Place;
  readonly to: Place;
  /** Indexes in `topology.bindings`. */
  readonly bindings: number[];
}

/** An exchange's keys as an automaton, and where each of them leads. */
interface KeyIndex {
  readonly automaton: KeyState;
  readonly ends: readonly Place[];
}

/** One topology as formulas: which messages take each link, and which get from one place to another. */
export class Routes {
  readonly topology: Topology;
  readonly router: Router;
  readonly solver: Solver;
  readonly logic: Logic;
  readonly exchanges: Map<string, Place> = new Map();
  readonly queues: Map<string, Place> = new Map();
  private readonly conditions = new Map<Place, Takes>();
  private readonly linkConditions = new Map<Link, Formula>();
  private readonly matchedConditions = new Map<Place, Formula>();
  private readonly keptConditions = new Map<Place, Formula>();
  private readonly queueConditions = new Map<Place, Formula>();
  private readonly downstreams = new Map<Formula, Map<Place, Set<Place>>>();
  private readonly indexes = { out: new Map<Place, KeyIndex>(), onward: new Map<Place, KeyIndex>() };

  constructor(topology: Topology, solver: Solver = new Solver([topology])) {
    this.topology = topology;
    this.router = new Router(topology);
    this.solver = solver;
    this.logic = solver.logic;
    for (const [name, exchange] of exchangesByName(topology)) this.exchanges.set(name, newPlace(name, exchange));
    for (const { name } of topology.queues) this.queues.set(name, newPlace(name, undefined));
    for (const place of this.exchanges.values()) {
      for (const index of this.router.bindingsOf(place.name))
        connect(place, this.destination(topology.bindings[index]!)).bindings.push(index);
      const alternate = routingType(place.exchange!) && alternateExchange(place.exchange!, topology.policies)?.value;
      place.alternate = alternate && alternate !== place.name ? this.exchanges.get(alternate) : undefined;
      if (place.alternate) connect(place, place.alternate);
    }
  }

  /** The messages that at least one of these bindings of the exchange takes. */
  takenBy(place: Place, indexes: readonly number[]): Formula {
    const bindings = (list: readonly number[]): Binding[] => list.map((index) => this.topology.bindings[index]!);
    const takes = cached(this.conditions, place, () =>
      bindingConditions(
        this.logic,
        place.exchange!,
        bindings(this.router.bindingsOf(place.name)),
        this.solver.choiceName,
      ),
    );
    return takes(bindings(indexes));
  }

  /** The messages that any binding of the exchange takes. The rest go to its alternate. */
  matched(place: Place): Formula {
    return cached(this.matchedConditions, place, () => this.takenBy(place, this.router.bindingsOf(place.name)));
  }

  crossing(link: Link | undefined): Formula {
    if (!link) return NOTHING;
    return cached(this.linkConditions, link, () => {
      const bound = this.takenBy(link.from, link.bindings);
      return link.from.alternate === link.to ? this.logic.or([bound, this.logic.not(this.matched(link.from))]) : bound;
    });
  }

  /**
   * The messages that get from an exchange to a place. The answer need only be right for those in `among`, which spares
   * the paths that they cannot take. `crossing` can close links.
   */
  reaching(
    from: Place,
    to: Place | undefined,
    among: Formula = EVERYTHING,
    crossing = (link: Link): Formula => this.crossing(link),
  ): Formula {
    if (!to) return NOTHING;
    if (from === to) return EVERYTHING;
    if (from.name === DEFAULT_EXCHANGE) return to.exchange ? NOTHING : this.logic.key(to.name);
    if (from.onward.length === 0) return from.out.has(to) ? crossing(from.out.get(to)!) : NOTHING;
    const within = this.downstream(from, among);
    const steps: Steps<Place> = new Map();
    const leading = new Set([to]);
    for (const place of leading) {
      if (place === from) continue;
      const links =
        within.size < place.into.length ? [...within].flatMap((each) => each.out.get(place) ?? []) : place.into;
      this.logic.work.spend(Math.min(within.size, place.into.length));
      for (const link of links) {
        if (link.from === to || !within.has(link.from)) continue;
        cached(steps, link.from, () => new Map<Place, Formula>()).set(place, crossing(link));
        leading.add(link.from);
      }
    }
    return alongAnyPath(this.logic, steps, from, to);
  }

  /** The messages that get from an exchange to any queue, or to an exchange that Warren cannot see through. */
  kept(from: Place): Formula {
    return cached(this.keptConditions, from, () => {
      const steps: Steps<Place | undefined> = new Map();
      for (const place of [...this.downstream(from, EVERYTHING)].reverse()) {
        const onward = place.onward.map((link) => [link.to, this.crossing(link)] as const);
        steps.set(place, new Map<Place | undefined, Formula>(onward).set(undefined, this.queued(place)));
      }
      return alongAnyPath(this.logic, steps, from, undefined);
    });
  }

  /** The exchanges that messages of the formula may enter from this one, itself included. None is missed. */
  downstream(from: Place, formula: Formula): ReadonlySet<Place> {
    return cached(
      cached(this.downstreams, formula, () => new Map<Place, Set<Place>>()),
      from,
      () => {
        const places = new Set([from]);
        for (const place of places) for (const to of this.nextPlaces(place, formula, 'onward')) places.add(to);
        return places;
      },
    );
  }

  /** The queues that messages of the formula may reach from an exchange. None is missed. */
  queuesInReach(from: Place, formula: Formula, unknownTypes: 'stop' | 'pass' = 'stop'): Set<Place> {
    const queues = new Set<Place>();
    for (const place of this.downstream(from, formula))
      if (unknownTypes === 'pass' || routingType(place.exchange!))
        for (const to of this.nextPlaces(place, formula, 'out')) if (!to.exchange) queues.add(to);
    return queues;
  }

  /** Where an exchange may send messages of the formula, found without a look at each of its bindings. */
  nextPlaces(place: Place, formula: Formula, which: 'out' | 'onward'): Place[] {
    if (which === 'onward' && place.onward.length === 0) return [];
    const bindsBy = routingType(place.exchange!)?.bindsBy;
    const links = (): Link[] => (which === 'out' ? [...place.out.values()] : place.onward);
    const isDefault = place.name === DEFAULT_EXCHANGE;
    if ((bindsBy !== 'key' && bindsBy !== 'pattern') || (!formula.asksKey && !isDefault)) {
      this.logic.work.spend(which === 'out' ? place.out.size : place.onward.length);
      return links().map(({ to }) => to);
    }
    const { automaton, ends } = cached(this.indexes[which], place, () => {
      const keyed = isDefault
        ? [...this.queues]
        : links().flatMap(({ bindings, to }) =>
            bindings.map((at) => [this.topology.bindings[at]!.routing_key, to] as const),
          );
      const keys = keyed.map(([key]) => key);
      return { automaton: keyAutomaton({ keys, wildcards: bindsBy === 'pattern' }), ends: keyed.map(([, to]) => to) };
    });
    const places = [...this.solver.keys.overlapping(formula, automaton)].map((at) => ends[at]!);
    return place.alternate ? [...places, place.alternate] : places;
  }

  /** The queues that a message reaches, and whether it also entered an exchange that Warren does not simulate. */
  follow({ exchange, routing_key, headers }: Address): { queues: string[]; complete: boolean } {
    const envelope = toEnvelope(routing_key, headers);
    let complete = true;
    const holds = (each: Exchange): boolean => {
      complete &&= routingType(each) !== undefined;
      return false;
    };
    const queues = envelope ? this.router.deliver(exchange, envelope, { holds }) : [];
    return { queues, complete };
  }

  trace({ exchange, routing_key, headers }: Address): Trace {
    return traceDelivery(this.router, exchange, toEnvelope(routing_key, headers) ?? this.logic.work.giveUp());
  }

  private queued(place: Place): Formula {
    return cached(this.queueConditions, place, () => {
      if (!routingType(place.exchange!)) return EVERYTHING;
      if (place.name === DEFAULT_EXCHANGE) return this.logic.keys({ keys: [...this.queues.keys()], wildcards: false });
      const toQueue = (index: number): boolean => this.topology.bindings[index]!.destination_type === 'queue';
      return this.takenBy(place, this.router.bindingsOf(place.name).filter(toQueue));
    });
  }

  private destination({ destination, destination_type }: Binding): Place {
    return (destination_type === 'queue' ? this.queues : this.exchanges).get(destination)!;
  }
}

function newPlace(name: string, exchange: Exchange | undefined): Place {
  const id = nodeId(exchange ? 'exchange' : 'queue', name);
  return { id, name, exchange, out: new Map(), into: [], onward: [], alternate: undefined };
}

function connect(from: Place, to: Place): Link {
  return cached(from.out, to, () => {
    const link = { from, to, bindings: [] };
    to.into.push(link);
    if (to.exchange) from.onward.push(link);
    return link;
  });
}
