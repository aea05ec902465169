import type { Policy, Topology } from './model.ts';
import { compilePolicyPattern, type NameTest } from './policy-pattern.ts';
import { isTable, textField, type Table } from './table.ts';

export type QueueType = 'classic' | 'quorum' | 'stream';
export type PolicyTarget = QueueType | 'exchange';

const APPLY_TO: Record<PolicyTarget, string[]> = {
  exchange: ['all', 'exchanges'],
  classic: ['all', 'queues', 'classic_queues'],
  quorum: ['all', 'queues', 'quorum_queues'],
  stream: ['all', 'queues', 'streams'],
};

const ONLY_FOR_STREAMS = ['max-age', 'stream-max-segment-size-bytes', 'initial-cluster-size'];
const ONLY_FOR_QUORUM = [
  'delivery-limit',
  'dead-letter-strategy',
  'max-in-memory-length',
  'max-in-memory-bytes',
  'target-group-size',
];
const ONLY_FOR_CLASSIC = [
  'max-priority',
  'queue-mode',
  'queue-master-locator',
  'ha-mode',
  'ha-params',
  'ha-sync-mode',
  'ha-promote-on-shutdown',
  'ha-promote-on-failure',
];
const NOT_FOR_STREAMS = [
  'dead-letter-exchange',
  'dead-letter-routing-key',
  'max-length',
  'message-ttl',
  'expires',
  'overflow',
];

/** A policy with one of these keys passes over queues of that type. */
const UNSUPPORTED_KEYS: Record<PolicyTarget, string[]> = {
  exchange: [],
  classic: [...ONLY_FOR_QUORUM, ...ONLY_FOR_STREAMS],
  quorum: [...ONLY_FOR_CLASSIC, ...ONLY_FOR_STREAMS],
  stream: [...ONLY_FOR_CLASSIC, ...ONLY_FOR_QUORUM, ...NOT_FOR_STREAMS],
};

const nameTests = new WeakMap<Policy, NameTest | undefined>();

function fits(policy: Policy, target: PolicyTarget, name: string): boolean {
  if (!APPLY_TO[target].includes(policy['apply-to'])) return false;
  if (!nameTests.has(policy)) nameTests.set(policy, compilePolicyPattern(policy.pattern));
  if (!nameTests.get(policy)?.(name)) return false;
  return !UNSUPPORTED_KEYS[target].some((key) => Object.hasOwn(policy.definition, key));
}

/** The policies that fit, highest priority first. Only the first applies: policies never merge. */
export function fittingPolicies(policies: readonly Policy[], target: PolicyTarget, name: string): Policy[] {
  return policies.filter((policy) => fits(policy, target, name)).sort((a, b) => b.priority - a.priority);
}

export function defaultQueueType({ details }: Pick<Topology, 'details'>): string | undefined {
  const metadata: Table | undefined = isTable(details.metadata) ? details.metadata : undefined;
  return textField(details, 'default_queue_type') ?? (metadata && textField(metadata, 'default_queue_type'));
}
