import { groupBy } from '../../scenario/group-by.ts';
import { emptyHost, type Host } from '../../scenario/model.ts';
import { hasContent } from '../../scenario/pick-host.ts';
import { queueSettings } from '../../scenario/settings.ts';
import { knownMessages } from '../known-messages.ts';
import { Comparison, type RoutingChange, type Sender } from './comparison.ts';
import { diffStructure, type StructureDiff } from './structure.ts';

export interface HostDiff extends StructureDiff {
  /** Publishes that are routed differently: at least one for each exchange that has any. */
  readonly changes: readonly RoutingChange[];
  /** The same for internal dead-letter exchanges, which no client can publish to. */
  readonly deadLetterChanges: readonly RoutingChange[];
  /** Exchanges with no change found and no proof that there is none. */
  readonly undecided: readonly string[];
  /** Exchanges that may have more changes than are listed. */
  readonly truncated: readonly string[];
}

const MOST_FOR_AN_EXCHANGE = 20;
/** Past this many changes, each further exchange lists one. */
const PLENTY = 500;

export function diffHosts(before: Host, after: Host): HostDiff {
  const comparison = new Comparison(before, after);
  const known = groupBy([...knownMessages(after), ...knownMessages(before)], ({ exchange }) => exchange);
  const undecided = new Set<string>();
  const truncated = new Set<string>();
  const changesAt = (exchanges: Iterable<string>, sender: Sender): RoutingChange[] => {
    const all: RoutingChange[] = [];
    for (const exchange of exchanges) {
      const most = all.length < PLENTY ? MOST_FOR_AN_EXCHANGE : 1;
      const favourites = known.get(exchange)?.slice(0, PLENTY);
      const { changes, exhaustive } = comparison.changesAt(exchange, sender, most, favourites);
      if (!exhaustive) (changes.length === 0 ? undecided : truncated).add(exchange);
      all.push(...changes);
    }
    return all;
  };

  const sides = [comparison.before, comparison.after];
  const exchanges = new Set(sides.flatMap((side) => [...side.exchanges.keys()]));
  const isClosed = (name: string): boolean =>
    sides.every(({ router }) => router.exchange(name)?.internal ?? true) && exchanges.has(name);
  const deadLetterExchanges = new Set(
    [before, after].flatMap((host) =>
      host.queues.flatMap((queue) => queueSettings(queue, host)['dead-letter-exchange']?.value ?? []),
    ),
  );
  return {
    ...diffStructure(before, after),
    changes: changesAt(exchanges, 'client'),
    deadLetterChanges: changesAt([...deadLetterExchanges].filter(isClosed), 'broker'),
    undecided: [...undecided],
    truncated: [...truncated],
  };
}

/**
 * Pairs virtual hosts by name, with an empty one where a side has none. Two files with one used host each are paired
 * whatever their names, since the export of a single virtual host may not say its name.
 */
export function pairHosts(before: readonly Host[], after: readonly Host[]): [before: Host, after: Host][] {
  const [old, now] = [before.filter(hasContent), after.filter(hasContent)];
  const named = (hosts: readonly Host[], name: string): Host | undefined => hosts.find((host) => host.name === name);
  if (old.length === 1 && now.length === 1 && !named(after, old[0]!.name) && !named(before, now[0]!.name))
    return [[old[0]!, now[0]!]];
  return [...new Set([...before, ...after].map(({ name }) => name))].map((name) => [
    named(before, name) ?? emptyHost(name),
    named(after, name) ?? emptyHost(name),
  ]);
}
