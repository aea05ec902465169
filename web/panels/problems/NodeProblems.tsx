import type { ReactNode } from 'react';
import type { NodeId } from '../../../src-core/scenario/model.ts';

export function NodeProblems(_: { node: NodeId }): ReactNode {
  return null;
}
