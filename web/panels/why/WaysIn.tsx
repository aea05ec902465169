import type { ReactNode } from 'react';
import { Guarded } from '../../ui/Guarded.tsx';
import { onDemand } from '../../ui/on-demand.tsx';

const WayList = onDemand(() => import('./WayList.tsx'));

export function WaysIn({ queue }: { queue: string }): ReactNode {
  return (
    <Guarded name="The ways in">
      <WayList key={queue} queue={queue} />
    </Guarded>
  );
}
