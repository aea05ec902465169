import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { useFindings } from '../problems/findings.ts';

export function TestCount(): ReactNode {
  const runs = useFindings(({ testRuns }) => testRuns);
  if (!runs?.length) return null;
  const failing = runs.filter(({ passed }) => !passed).length;
  if (failing === 0) return <Check role="img" aria-label="all pass" size={14} strokeWidth={3} className="text-match" />;
  return (
    <span className="relative rounded-full bg-miss-soft px-1.5 text-xs font-semibold text-miss">
      {failing > 99 ? '99+' : failing}
      <span className="sr-only"> failing</span>
    </span>
  );
}
