import { create } from 'zustand';
import type { TestResult } from '../../../src-core/analysis/run-tests.ts';
import type { NodeId, Test } from '../../../src-core/scenario/model.ts';
import { whenInUse } from '../../state/first-use.ts';
import { reportError } from '../../state/notices.ts';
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
  /** Problems, near misses and fixes are kept from a learner whose task is to find them. */
  readonly withheld?: boolean;
  readonly testRuns?: readonly TestRun[] | undefined;
}

export const useFindings = create<Findings>(() => ({ awake: false }));

export const shownSummary = ({ summary, withheld }: Findings): ProblemSummary | undefined =>
  withheld ? undefined : summary;

function wake(): void {
  if (useFindings.getState().awake) return;
  useFindings.setState({ awake: true });
  import('./follow-findings.ts').then(({ followFindings }) => followFindings(), reportError);
}

export function startChecking(): void {
  void whenInUse(async () => wake());
}
