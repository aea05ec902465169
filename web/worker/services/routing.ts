import { explain, outcomeOf, type Explanation, type Outcome } from '../../../src-core/explain/explain.ts';
import { litPaths, type LitPaths } from '../../../src-core/explain/lit-paths.ts';
import { whyNot, type QueueAnswer } from '../../../src-core/explain/why-not.ts';
import { tracePublish, type Address } from '../../../src-core/routing/trace.ts';
import { present } from '../present-router.ts';

export interface Preview {
  readonly address: Address;
  readonly outcome: Outcome;
  readonly queues: readonly string[];
  readonly lit: LitPaths;
}

export function preview(address: Address): Preview {
  const trace = tracePublish(present.router(), address);
  return { address, outcome: outcomeOf(trace), queues: trace.queues, lit: litPaths(present.router(), trace) };
}

export function why(address: Address, limit: number): Explanation {
  return explain(present.router(), address, limit);
}

export function whyQueue(address: Address, queue: string): QueueAnswer {
  return whyNot(present.router(), address, queue);
}
