import { ArrowRight, CircleHelp, Clock, ListChecks, PieChart, Share2 } from 'lucide-react';
import type { ReactNode } from 'react';

const ICONS = new Map<string | undefined, ReactNode>([
  ['topic', '*#'],
  ['direct', <ArrowRight key="direct" size={19} />],
  ['fanout', <Share2 key="fanout" size={19} />],
  ['headers', <ListChecks key="headers" size={19} />],
  ['x-consistent-hash', <PieChart key="x-consistent-hash" size={19} />],
  ['x-delayed-message', <Clock key="x-delayed-message" size={19} />],
]);

export function ExchangeIcon({ type }: { type: string | undefined }): ReactNode {
  return (
    <span
      aria-hidden
      className="grid size-10.5 shrink-0 place-items-center rounded-full bg-exchange-soft font-mono text-base font-bold text-exchange"
    >
      {ICONS.get(type) ?? <CircleHelp size={19} />}
    </span>
  );
}
