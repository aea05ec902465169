import type { Host, NodeKind } from '../model.ts';
import { SERVER_NAME_PREFIX } from '../names.ts';
import { takenNames } from './nodes.ts';
import { rewriteNames } from './references.ts';

export interface Rename {
  readonly kind: NodeKind;
  readonly from: string;
  readonly to: string;
}

/** Why the new name cannot be used, if so. */
export function renameProblem(host: Host, { kind, from, to }: Rename): string | undefined {
  if (to === from) return undefined;
  if (to === '') return 'A name is needed.';
  if (takenNames(host, kind).has(to)) return `Another ${kind} has this name.`;
  const isReserved =
    (kind === 'exchange' && to.startsWith('amq.')) ||
    (kind === 'queue' && to.startsWith('amq.') && !to.startsWith(SERVER_NAME_PREFIX));
  return isReserved ? 'RabbitMQ keeps names that start with amq. for itself.' : undefined;
}

export function renameNode(host: Host, { kind, from, to }: Rename): Host {
  const renamed = rewriteNames(host, (otherKind, name) => (otherKind === kind && name === from ? to : name));
  const target = `${kind}s`;
  const [oldPattern, newPattern] = [exactPattern(from), exactPattern(to)];
  // A policy written for this one name is a reference to it too.
  const follows = ({ pattern, 'apply-to': applyTo }: Host['policies'][number]): boolean =>
    pattern === oldPattern &&
    (applyTo.endsWith(target) || (applyTo === 'all' && (kind === 'queue' || kind === 'exchange')));
  if (!host.policies.some(follows)) return renamed;
  return {
    ...renamed,
    policies: renamed.policies.map((policy) => (follows(policy) ? { ...policy, pattern: newPattern } : policy)),
  };
}

function exactPattern(name: string): string {
  return `^${name.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')}$`;
}
