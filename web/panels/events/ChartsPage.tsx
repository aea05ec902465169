import { useCallback, useState, type ReactNode } from 'react';
import { nodeId, parseNodeId } from '../../../src-core/scenario/model.ts';
import { useNodeState } from '../../run/shown-states.ts';
import { useHost } from '../../state/document.ts';
import { useRun } from '../../state/run.ts';
import { onlySelectedNode, pointsAt, select, useView } from '../../state/view.ts';
import { NameSelect } from '../../ui/NameSelect.tsx';
import { Section } from '../../ui/Section.tsx';
import { Chart } from './Chart.tsx';
import { useEventsView } from './events-view.ts';
import { countText } from './numbers.ts';
import { depthLines, rateLines } from './queue-lines.ts';
import { runQueries, useRunQuery } from './use-run-query.ts';

const SPANS = [
  [10_000, 'Last 10 s'],
  [60_000, 'Last minute'],
  [600_000, 'Last 10 min'],
  [3_600_000, 'Last hour'],
] as const;

const LISTED_QUEUES = 30;

/** Charts the selected queue, or else the first. */
export function ChartsPage(): ReactNode {
  const queues = useHost((host) => host.queues);
  const selected = useView(onlySelectedNode);
  const [last, setLast] = useState<string>();
  if (selected?.startsWith('queue:') && parseNodeId(selected).name !== last) setLast(parseNodeId(selected).name);
  const spanMs = useEventsView((view) => view.spanMs);
  const queue = (queues.find(({ name }) => name === last) ?? queues[0])?.name;
  if (queue === undefined) return <p className="px-4 py-3.5 text-muted">Add a queue to chart its depth and rates.</p>;
  return (
    <>
      <div className="flex shrink-0 gap-1.5 border-b px-3 py-2">
        <NameSelect
          aria-label="Charted queue"
          className="flex-1"
          nouns="queues"
          items={queues}
          value={queue}
          onChange={(name) => select([nodeId('queue', name!)])}
        />
        <select
          aria-label="Time span"
          className="input w-30 shrink-0"
          value={spanMs}
          onChange={({ target }) => useEventsView.setState({ spanMs: Number(target.value) })}
        >
          {SPANS.map(([ms, label]) => (
            <option key={ms} value={ms}>
              {label}
            </option>
          ))}
        </select>
      </div>
      <QueueCharts queue={queue} spanMs={spanMs} />
      {queues.length > 1 && queues.length <= LISTED_QUEUES && (
        <Section title="All queues">
          <ul className="-mx-2 -my-1">
            {queues.map(({ name }) => (
              <QueueRow key={name} name={name} isCharted={name === queue} />
            ))}
          </ul>
        </Section>
      )}
    </>
  );
}

function QueueCharts({ queue, spanMs }: { queue: string; spanMs: number }): ReactNode {
  const depths = useRunQuery(useCallback(() => runQueries.depths(queue, spanMs), [queue, spanMs]));
  const rates = useRunQuery(useCallback(() => runQueries.rates(queue, spanMs), [queue, spanMs]));
  const hasMoved = useRun(({ time }) => time > 0);
  if (!hasMoved) {
    return (
      <p className="border-b px-4 py-3.5 text-muted">
        No time has passed yet. The clock runs while something is due: start a producer at a rate, or give a consumer a
        working time.
      </p>
    );
  }
  return (
    depths &&
    rates && (
      <>
        <Section title="Depth">
          <Chart name="Depth" series={depths} lines={depthLines(depths)} />
        </Section>
        <Section title="Messages a second">
          <Chart name="Rates" series={rates} lines={rateLines(rates)} />
        </Section>
      </>
    )
  );
}

function QueueRow({ name, isCharted }: { name: string; isCharted: boolean }): ReactNode {
  const node = nodeId('queue', name);
  const state = useNodeState(node);
  const { ready = 0, unacked = 0 } = state?.kind === 'queue' ? state : {};
  return (
    <li>
      <button
        className="button-quiet h-7 w-full px-2 font-normal"
        aria-pressed={isCharted}
        onClick={() => select([node])}
        {...pointsAt({ node })}
      >
        <span className="flex-1 truncate text-left">{name}</span>
        <span className="text-xs text-muted tabular-nums">
          {countText(ready)} ready · {countText(unacked)} unacked
        </span>
      </button>
    </li>
  );
}
