import { useEffect, type ReactNode } from 'react';
import { counted } from '../../../src-core/explain/sentence.ts';
import { parseNodeId, type NodeId } from '../../../src-core/scenario/model.ts';
import { useComparison } from '../../compare/comparison.ts';
import { select, showTab } from '../../state/view.ts';
import { shownSummary, startChecking, useFindings } from './findings.ts';

const tone = (errors: number): string => (errors > 0 ? 'bg-miss-soft text-miss' : 'bg-warn-soft text-warn');

export function ProblemBadge({ node }: { node: NodeId }): ReactNode {
  const errors = useFindings((findings) => shownSummary(findings)?.badges.get(node)?.error ?? 0);
  const warnings = useFindings((findings) => shownSummary(findings)?.badges.get(node)?.warning ?? 0);
  if (errors + warnings === 0) return null;
  const counts = [errors && counted(errors, 'error'), warnings && counted(warnings, 'warning')];
  const label = `${counts.filter(Boolean).join(' and ')} on ${parseNodeId(node).name}`;
  return (
    <button
      className={`nodrag absolute -top-2.5 -right-2 size-6 cursor-pointer border border-current font-bold ${errors > 0 ? 'rounded-md' : 'rounded-full'} ${tone(errors)}`}
      aria-label={label}
      title={label}
      onClick={(event) => {
        event.stopPropagation();
        select([node]);
        useFindings.setState({ about: node });
        useComparison.setState({ showsChanges: false });
        showTab('problems');
      }}
    >
      !
    </button>
  );
}

export function ProblemCount(): ReactNode {
  useEffect(startChecking, []);
  const { error = 0, warning = 0 } = useFindings(shownSummary)?.counts ?? {};
  const count = error + warning;
  return (
    count > 0 && (
      <span className={`rounded-full px-1.5 text-xs font-semibold ${tone(error)}`}>{count > 99 ? '99+' : count}</span>
    )
  );
}
