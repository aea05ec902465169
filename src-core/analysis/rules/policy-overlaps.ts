import { nameList, say } from '../../explain/sentence.ts';
import { nodeId, type Exchange, type NodeId, type Policy, type Queue } from '../../scenario/model.ts';
import { fittingPolicies, type PolicyTarget } from '../../scenario/policies.ts';
import { cached } from '../cached.ts';
import { fix, type Edit } from '../fix.ts';
import { aboutPolicy, type Problem } from '../problem.ts';
import type { Survey } from '../survey.ts';

/** Where one policy applies and another, which also fits, does not. */
interface Overlap {
  readonly node: NodeId;
  readonly names: string[];
  /** The loser's keys that nothing else sets there. */
  readonly lost: Set<string>;
}

export function* policyOverlaps({ host, settings }: Survey): Generator<Problem> {
  if (host.policies.length < 2) return;
  const overlaps = new Map<Policy, Map<Policy, Overlap>>();
  const wins = new Map<Policy, number>();
  const visit = (target: PolicyTarget, { name, arguments: given }: Exchange | Queue): void => {
    const [winner, ...losers] = fittingPolicies(host.policies, target, name);
    if (!winner) return;
    wins.set(winner, (wins.get(winner) ?? 0) + 1);
    for (const loser of losers) {
      const keys = Object.keys(loser.definition).filter((key) => concerns(key, target));
      const isTie = loser.priority === winner.priority;
      if (keys.length === 0 && !(isTie && Object.keys(winner.definition).some((key) => concerns(key, target))))
        continue;
      const node = nodeId(target === 'exchange' ? target : 'queue', name);
      const byLoser = cached(overlaps, winner, () => new Map<Policy, Overlap>());
      const overlap = cached(byLoser, loser, () => ({ node, names: [], lost: new Set<string>() }));
      overlap.names.push(name);
      for (const key of keys)
        if (!Object.hasOwn(winner.definition, key) && !Object.hasOwn(given, target === 'exchange' ? key : `x-${key}`))
          overlap.lost.add(key);
    }
  };
  for (const exchange of host.exchanges) if (exchange.name !== '') visit('exchange', exchange);
  for (const queue of host.queues) visit(settings.get(queue.name)!.type, queue);

  for (const [winner, byLoser] of overlaps) {
    for (const [loser, { node, names, lost }] of byLoser) {
      const about = { ...aboutPolicy(loser.name), node };
      if (loser.priority === winner.priority) {
        yield {
          code: 'policy-tie',
          severity: 'warning',
          ...about,
          sentence: say`The policies ${winner.name} and ${loser.name} both fit ${nameList(names)} with priority ${winner.priority}. Only one applies, and RabbitMQ does not promise which.`,
          fix: fix(say`Give ${winner.name} the higher priority`, {
            do: 'update-policy',
            name: winner.name,
            change: { priority: winner.priority + 1 },
          }),
        };
      } else if (lost.size > 0) {
        const copy = (key: string): Edit => ({
          do: 'set',
          kind: 'policy',
          name: winner.name,
          key,
          value: loser.definition[key]!,
        });
        yield {
          code: 'policy-hidden',
          severity: 'warning',
          ...about,
          sentence: say`The policy ${winner.name} hides ${loser.name} on ${nameList(names)}, so ${nameList([...lost])} ${[lost.size > 1 ? 'are' : 'is']} not set there: policies never merge.`,
          // Copying is only safe when it reaches nothing that the hidden policy was not meant for.
          fix:
            wins.get(winner) === names.length
              ? fix(say`Copy ${nameList([...lost])} into ${winner.name}`, ...[...lost].map(copy))
              : undefined,
        };
      } else if (!wins.has(loser)) {
        const sentence = say`The policy ${loser.name} applies to nothing: ${winner.name} overrides it on ${nameList(names)}.`;
        yield { code: 'policy-hidden', severity: 'note', ...about, sentence };
      }
    }
  }
}

function concerns(key: string, target: PolicyTarget): boolean {
  return key.startsWith('federation-') || (key === 'alternate-exchange') === (target === 'exchange');
}
