import { create } from 'zustand';
import type { TestResult } from '../../../src-core/analysis/run-tests.ts';
import type { NodeId, Test } from '../../../src-core/scenario/model.ts';
import { useDocument } from '../../state/document.ts';
import { reportError } from '../../state/notices.ts';
import { cityAlerts } from '../../storage/example.ts';
import type { ProblemSummary } from '../../worker/services/problems.ts';

export interface TestRun extends TestResult {
  readonly test: Test;
}

interface Findings {
  /** False until analysis may load. */
  readonly awake: boolean;
  readonly summary?: ProblemSummary | undefined;
  /** The summary is of an older document, and a check is on its way. */
  readonly checking?: boolean;
  /** Why the last check gave no answer. */
  readonly failure?: string | undefined;
  /** The node whose badge was pressed. The Problems tab keeps to it while it is selected. */
  readonly about?: NodeId | undefined;
  readonly testRuns?: readonly TestRun[] | undefined;
}

export const useFindings = create<Findings>(() => ({ awake: false }));

function wake(): void {
  if (useFindings.getState().awake) return;
  useFindings.setState({ awake: true });
  import('./follow-findings.ts').then(({ followFindings }) => followFindings(), reportError);
}

/** Starts checking: at once for the user's own document, and for the first-visit example when the page is first used. */
export function startChecking(): void {
  const { scenario, startAt } = useDocument.getState();
  if (location.hash || startAt === 'end' || scenario.title !== cityAlerts().title) return wake();
  for (const type of ['pointermove', 'click', 'keydown', 'input', 'drop', 'hashchange'])
    addEventListener(type, wake, { once: true, capture: true });
}
