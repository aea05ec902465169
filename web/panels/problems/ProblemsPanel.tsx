import { GitCompareArrows } from 'lucide-react';
import type { ReactNode } from 'react';
import { ChangeList } from '../../compare/ChangeList.tsx';
import { useComparison } from '../../compare/comparison.ts';
import { openDialog } from '../../state/view.ts';
import { useFindings } from './findings.ts';
import { NoResults } from './NoResults.tsx';
import { ProblemList } from './ProblemList.tsx';

export default function ProblemsPanel(): ReactNode {
  const summary = useFindings((findings) => findings.summary);
  const baseline = useComparison((comparison) => comparison.baseline);
  const showsChanges = useComparison((comparison) => comparison.showsChanges);
  return (
    <>
      {baseline && (
        <div className="grid grid-cols-2 gap-1 border-b px-4 py-2">
          {[true, false].map((each) => (
            <button
              key={String(each)}
              className="button-quiet"
              aria-pressed={each === showsChanges}
              onClick={() => useComparison.setState({ showsChanges: each })}
            >
              {each ? 'Changes' : 'Problems'}
            </button>
          ))}
        </div>
      )}
      {baseline && showsChanges ? (
        <ChangeList baseline={baseline} />
      ) : summary ? (
        <ProblemList summary={summary} />
      ) : (
        <NoResults waiting="Checking…" />
      )}
      {!baseline && (
        <div className="bottom-0 mt-auto flex items-center justify-between gap-3 border-t bg-surface px-4 py-2.5 text-muted md:sticky">
          See what a change does.
          <button className="button text-ink" onClick={() => openDialog('compare')}>
            <GitCompareArrows size={14} />
            Compare…
          </button>
        </div>
      )}
    </>
  );
}
