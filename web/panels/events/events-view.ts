import { create } from 'zustand';
import type { Serial } from '../../../src-core/simulation/frame.ts';
import type { EventGroup } from '../../../src-core/simulation/panels/index.ts';
import { useDocument } from '../../state/document.ts';
import { showTab, useView } from '../../state/view.ts';
import type { TabName } from '../tabs.ts';

/** What the Events tab shows. It outlives the panel, so that a filter survives a visit to another tab. */
interface EventsView {
  readonly page: 'list' | 'charts' | 'totals';
  readonly text: string;
  readonly group: EventGroup | '';
  readonly onlySelected: boolean;
  readonly spanMs: number;
  /** The message whose life is open, and the tab that Back leads to. */
  readonly life: { readonly serial: Serial; readonly from: TabName } | undefined;
}

const AT_FIRST: EventsView = {
  page: 'list',
  text: '',
  group: '',
  onlySelected: false,
  spanMs: 60_000,
  life: undefined,
};

export const useEventsView = create<EventsView>(() => AT_FIRST);

useDocument.subscribe(({ opening, hostName }, before) => {
  if (opening !== before.opening || hostName !== before.hostName) useEventsView.setState(AT_FIRST);
});

useView.subscribe(({ tab }, before) => {
  if (before.tab === 'events' && tab !== 'events') useEventsView.setState({ life: undefined });
});

export function openLife(serial: Serial): void {
  useEventsView.setState({ life: { serial, from: useView.getState().tab } });
  showTab('events');
}

export function closeLife(): void {
  const from = useEventsView.getState().life?.from ?? 'events';
  useEventsView.setState({ life: undefined });
  showTab(from);
  if (from !== 'events') document.getElementById(`tab-${from}`)?.focus();
}

export function showPage(page: EventsView['page']): void {
  useEventsView.setState({ page, life: undefined });
  showTab('events');
}
