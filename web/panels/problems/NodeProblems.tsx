import { useCallback, useState, type ReactNode } from 'react';
import type { NodeId } from '../../../src-core/scenario/model.ts';
import { ShowMore } from '../../ui/ShowMore.tsx';
import { useQuery } from '../../worker/use-query.ts';
import { problems } from './analysis.ts';
import { shownSummary, useFindings } from './findings.ts';
import { ProblemRow } from './ProblemRow.tsx';

const FIRST = 5;

export function NodeProblems({ node }: { node: NodeId }): ReactNode {
  const isChecked = useFindings(shownSummary) !== undefined;
  return isChecked && <Found key={node} node={node} />;
}

function Found({ node }: { node: NodeId }): ReactNode {
  const [limit, setLimit] = useState(FIRST);
  const summary = useFindings((findings) => findings.summary);
  const found = useQuery(
    useCallback(() => problems.list({ node }, limit), [node, limit]),
    summary,
  );
  if (!found?.total) return null;
  return (
    <section aria-label="What is wrong here" className="bg-canvas">
      <ul>
        {found.problems.map((problem, at) => (
          <ProblemRow key={at} problem={problem} inPlace />
        ))}
      </ul>
      <ShowMore hidden={found.total - found.problems.length} noun="problems" onClick={() => setLimit(limit * 5)} />
    </section>
  );
}
