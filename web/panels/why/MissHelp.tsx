import type { ReactNode } from 'react';
import type { BindingExplanation } from '../../../src-core/explain/explain.ts';
import type { Address } from '../../../src-core/routing/trace.ts';

export function MissHelp(_: { row: BindingExplanation; address: Address }): ReactNode {
  return null;
}
