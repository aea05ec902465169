import { create } from 'zustand';
import type { Host, Scenario } from '../../src-core/scenario/model.ts';
import { showTab } from '../state/view.ts';
import type { ShownDiff } from '../worker/services/compare.ts';
import { useDocument } from '../state/document.ts';

/** The "before" of a comparison. The open document is the "after". */
export interface Baseline {
  /** Completes "Compared with ...". */
  readonly name: string;
  readonly scenario: Scenario;
}

interface ComparisonState {
  readonly baseline?: Baseline;
  /** The Problems tab shows the changes, not the problems. */
  readonly showsChanges?: boolean;
  /** How many rows each list has. */
  readonly limit: number;
  /** With the baseline's virtual host that was compared. */
  readonly diff?: (ShownDiff & { readonly before: Host }) | undefined;
  readonly failure?: string | undefined;
}

const NONE: ComparisonState = { limit: 25 };

export const useComparison = create<ComparisonState>(() => NONE);

export const stopComparing = (): void => useComparison.setState(NONE, true);

export function showChanges(): void {
  useComparison.setState({ showsChanges: true });
  showTab('problems');
}

export function compareWith(baseline: Baseline): void {
  useComparison.setState({ ...NONE, baseline }, true);
  showChanges();
}

export function compareWithOpened(): void {
  compareWith({ name: 'the document as opened', scenario: useDocument.getState().asOpened });
}
