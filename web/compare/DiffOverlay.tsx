import { lazy, type ReactNode } from 'react';
import { Guarded } from '../ui/Guarded.tsx';
import { useComparison } from './comparison.ts';

const Comparing = lazy(() => import('./Comparing.tsx'));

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
