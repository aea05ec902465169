import { CircleCheck } from 'lucide-react';
import { useCallback, useState, type ReactNode } from 'react';
import { SEVERITIES, type Severity } from '../../../src-core/analysis/problem.ts';
import { counted } from '../../../src-core/explain/sentence.ts';
import { exchangeLabel } from '../../../src-core/scenario/built-ins.ts';
import { parseNodeId } from '../../../src-core/scenario/model.ts';
import { onlySelectedNode, useView } from '../../state/view.ts';
import { Code } from '../../ui/SentenceText.tsx';
import { ShowMore } from '../../ui/ShowMore.tsx';
import type { ProblemSummary } from '../../worker/services/problems.ts';
import { useQuery } from '../../worker/use-query.ts';
import { problems } from './analysis.ts';
import { useFindings } from './findings.ts';
import { NOT_DECIDED, ProblemRow } from './ProblemRow.tsx';

const PAGE = 15;
/** Fewer than this are quicker to read than to filter. */
const WORTH_FILTERING = 8;

const MEANINGS: Record<Severity, string> = {
  error: 'RabbitMQ would refuse this',
  warning: 'Likely a mistake',
  note: 'Often intended',
};

export function ProblemList({ summary }: { summary: ProblemSummary }): ReactNode {
  const { counts, codes } = summary;
  const [text, setText] = useState('');
  const [chosenCode, setCode] = useState('');
  const [limits, setLimits] = useState({ error: PAGE, warning: PAGE, note: PAGE });
  const code = codes.has(chosenCode) ? chosenCode : '';
  const about = useFindings((findings) => findings.about);
  const selected = useView(onlySelectedNode);
  const node = about && about === selected && summary.badges.has(about) ? about : undefined;
  const ask = useCallback(
    () => Promise.all(SEVERITIES.map((severity) => problems.list({ severity, code, text, node }, limits[severity]))),
    [code, text, node, limits],
  );
  const groups = useQuery(ask, summary);
  const total = counts.error + counts.warning + counts.note;
  return (
    <>
      <Verdict summary={summary} />
      {node && (
        <div className="flex items-center justify-between gap-2 border-b bg-accent-soft px-4 py-2">
          <p>
            Only those on <Code>{exchangeLabel(parseNodeId(node).name)}</Code>
          </p>
          <button className="button button-small" onClick={() => useFindings.setState({ about: undefined })}>
            Show all
          </button>
        </div>
      )}
      {(total >= WORTH_FILTERING || text || code) && (
        <div className="flex gap-2 border-b px-4 py-2.5">
          <input
            type="search"
            className="input"
            aria-label="Filter problems"
            placeholder="Filter by name or key"
            spellCheck={false}
            value={text}
            onChange={({ target }) => setText(target.value)}
          />
          <select
            className="input w-2/5 shrink-0"
            aria-label="Kind of problem"
            value={code}
            onChange={({ target }) => setCode(target.value)}
          >
            <option value="">All kinds</option>
            {[...codes].map(([each, count]) => (
              <option key={each} value={each}>
                {each} ({count.toLocaleString('en')})
              </option>
            ))}
          </select>
        </div>
      )}
      {(text || code) && groups?.every((group) => group.total === 0) && (
        <p className="px-4 py-3.5 text-muted">No problem fits this filter.</p>
      )}
      {groups?.map((group, at) => {
        const severity = SEVERITIES[at]!;
        return (
          group.total > 0 && (
            <section key={severity} className="**:scroll-mb-16">
              <h3 className="flex justify-between border-b bg-canvas px-4 py-1.5 text-xs">
                <span className="font-semibold">{counted(group.total, severity)}</span>{' '}
                <span className="text-muted">{MEANINGS[severity]}</span>
              </h3>
              <ul>
                {group.problems.map((problem, row) => (
                  <ProblemRow key={row} problem={problem} />
                ))}
              </ul>
              <ShowMore
                hidden={group.total - group.problems.length}
                noun={`${severity}s`}
                onClick={() => setLimits({ ...limits, [severity]: limits[severity] + 3 * PAGE })}
              />
            </section>
          )
        );
      })}
    </>
  );
}

function Verdict({ summary: { counts, codes } }: { summary: ProblemSummary }): ReactNode {
  const checking = useFindings((findings) => findings.checking);
  const undecided = codes.get(NOT_DECIDED) ?? 0;
  const found = (['error', 'warning'] as const).flatMap((each) =>
    counts[each] > 0 ? counted(counts[each], each) : [],
  );
  const isSound = found.length === 0 && undecided === 0;
  return (
    <div className="space-y-1.5 border-b px-4 py-3.5">
      <div className="flex items-center gap-1.5">
        {isSound && <CircleCheck size={17} className="text-match" />}
        <h2 className="flex-1 text-base font-semibold">
          {found.join(' and ') || (isSound ? 'No errors or warnings' : 'Nothing found, but not all is decided')}
        </h2>
        {/* Only a slow check is worth a word. */}
        <span
          aria-hidden
          className={checking ? 'text-xs text-muted transition-[visibility] delay-500' : 'invisible text-xs'}
        >
          Checking…
        </span>
      </div>
      {isSound && (
        <p className="text-muted">
          Warren found nothing that RabbitMQ would refuse, and no likely mistake for any key or headers. It checks again
          on every edit.
        </p>
      )}
      {undecided > 0 && (
        <p className="text-muted">
          Not decided for {counted(undecided, 'exchange or queue', 'exchanges or queues')}: see the notes.
        </p>
      )}
    </div>
  );
}
