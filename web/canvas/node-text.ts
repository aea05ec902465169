import type { GraphNode } from '../../src-core/graph/graph.ts';
import { exchangeLabel } from '../../src-core/scenario/built-ins.ts';
import type { NodeState } from '../../src-core/simulation/frame.ts';

let compact: Intl.NumberFormat | undefined;

export function shortCount(count: number): string {
  return count < 10_000
    ? String(count)
    : (compact ??= new Intl.NumberFormat('en', { notation: 'compact' })).format(count);
}

export function displayName({ kind, name }: Pick<GraphNode, 'kind' | 'name'>): string {
  return kind === 'exchange' ? exchangeLabel(name) : name;
}

/** True for what is drawn but is not on the broker: never declared, deleted during the run, or disconnected. */
export function isAbsent(node: GraphNode, state: NodeState | undefined): boolean {
  if (!node.item) return true;
  return state?.kind === 'consumer' ? !state.connected : state !== undefined && 'exists' in state && !state.exists;
}

/** What a node is doing, in a few words. */
export function status(node: GraphNode, state: NodeState | undefined): string {
  if (!node.item) return 'not declared';
  if (isAbsent(node, state)) return node.kind === 'consumer' ? 'disconnected' : 'deleted';
  if (node.kind === 'exchange') {
    const delayed = state?.kind === 'exchange' && state.delayed > 0 ? `${shortCount(state.delayed)} waiting` : '';
    return [node.item.type.replace(/^x-|-message$|consistent-/g, ''), node.item.internal ? 'internal' : '', delayed]
      .filter(Boolean)
      .join(' · ');
  }
  if (node.kind === 'producer') {
    if (state?.kind !== 'producer' || state.sent === 0) return 'producer';
    return state.blocked ? 'blocked' : `${shortCount(state.sent)} sent`;
  }
  if (state?.kind === 'consumer') {
    if (state.looping) return 'endless loop';
    return `${shortCount(state.acked)} acked${state.failed > 0 ? ` · ${shortCount(state.failed)} failed` : ''}`;
  }
  return state?.kind === 'queue' && state.unacked > 0 ? `${shortCount(state.unacked)} unacked` : '';
}

export function accessibleName(node: GraphNode, state: NodeState | undefined): string {
  if (node.kind === 'note') return `Note: ${node.item.text}`;
  const ready = node.kind === 'queue' ? `${state?.kind === 'queue' ? state.ready : 0} ready` : '';
  const held = state?.kind === 'consumer' ? `${state.unacked} unacked` : '';
  const title = `${node.kind.charAt(0).toUpperCase()}${node.kind.slice(1)} ${displayName(node)}`;
  return [title, ready, held, status(node, state).replaceAll(' · ', ', ')].filter(Boolean).join(', ');
}
