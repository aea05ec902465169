import type { ReactNode } from 'react';
import { Guarded } from '../ui/Guarded.tsx';
import { onDemand } from '../ui/on-demand.tsx';
import { useComparison } from './comparison.ts';

const Comparing = onDemand(() => import('./Comparing.tsx'));

export function DiffOverlay(): ReactNode {
  const baseline = useComparison((comparison) => comparison.baseline);
  return (
    baseline && (
      <Guarded name="The comparison">
        <Comparing baseline={baseline} />
      </Guarded>
    )
  );
}
