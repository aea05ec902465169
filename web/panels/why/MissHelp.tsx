import { lazy, type ReactNode } from 'react';
import type { BindingExplanation } from '../../../src-core/explain/explain.ts';
import type { Address } from '../../../src-core/routing/trace.ts';
import { Guarded } from '../../ui/Guarded.tsx';
import { useFindings } from '../problems/findings.ts';

const NearestMatch = lazy(() => import('../problems/NearestMatch.tsx'));

/** Its room is kept from the start, so that nothing moves when the help arrives. */
export function MissHelp({ row, address }: { row: BindingExplanation; address: Address }): ReactNode {
  const awake = useFindings((findings) => findings.awake);
  return (
    <div className="flex min-h-7 gap-1">
      <Guarded name="The nearest match">{awake && <NearestMatch binding={row.binding} address={address} />}</Guarded>
    </div>
  );
}
