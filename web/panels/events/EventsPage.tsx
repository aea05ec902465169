import { Crosshair } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { parseNodeId } from '../../../src-core/scenario/model.ts';
import type { EventFilter, EventGroup } from '../../../src-core/simulation/panels/index.ts';
import { displayName } from '../../canvas/node-text.ts';
import { onlySelectedNode, useView } from '../../state/view.ts';
import { EventList } from './EventList.tsx';
import { useEventsView } from './events-view.ts';

const GROUPS: Record<EventGroup | '', string> = {
  '': 'All kinds',
  publishes: 'Publishes',
  deliveries: 'Deliveries',
  retries: 'Retries',
  losses: 'Losses',
  broker: 'Broker',
};

export function EventsPage(): ReactNode {
  const { text, group, onlySelected } = useEventsView();
  const selected = useView(onlySelectedNode);
  const node = onlySelected ? selected : undefined;
  const filter = useMemo(
    (): EventFilter => ({ text, groups: group ? [group] : [], ...(node && { node }) }),
    [text, group, node],
  );
  const nodeFilter = selected ? `Only ${displayName(parseNodeId(selected))}` : 'Only the selected node';
  return (
    <>
      <div className="flex shrink-0 gap-1.5 border-b px-3 py-2 max-md:py-1.5">
        <input
          type="search"
          aria-label="Filter events"
          placeholder="Filter by words"
          className="input flex-1"
          spellCheck={false}
          value={text}
          onChange={({ target }) => useEventsView.setState({ text: target.value })}
        />
        <select
          aria-label="Kind of event"
          className="input w-26 shrink-0"
          value={group}
          onChange={({ target }) => useEventsView.setState({ group: target.value as EventGroup | '' })}
        >
          {Object.entries(GROUPS).map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
        <button
          className="button max-w-28 px-2 aria-pressed:border-accent aria-pressed:bg-accent-soft aria-pressed:text-accent"
          aria-label={nodeFilter}
          aria-pressed={node !== undefined}
          title={selected ? nodeFilter : 'Select a node to see only its events'}
          disabled={!selected}
          onClick={() => useEventsView.setState({ onlySelected: !onlySelected })}
        >
          <Crosshair size={15} className="shrink-0" />
          {selected && <span className="truncate text-xs">{displayName(parseNodeId(selected))}</span>}
        </button>
      </div>
      <EventList filter={filter} />
    </>
  );
}
