import { counted } from '../../src-core/explain/sentence.ts';
import type { ShownDiff } from '../worker/services/compare.ts';

export function routingVerdict({ routingTotal, truncated, undecided }: ShownDiff): string {
  if (routingTotal === 0) return undecided.length > 0 ? 'Routing is not decided' : 'Routing is the same';
  return `${truncated.length > 0 ? 'At least ' : ''}${counted(routingTotal, 'routing change')}`;
}
