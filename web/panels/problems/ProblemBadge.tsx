import type { ReactNode } from 'react';
import type { NodeId } from '../../../src-core/scenario/model.ts';

export function ProblemBadge(_: { node: NodeId }): ReactNode {
  return null;
}

export function ProblemCount(): ReactNode {
  return null;
}
