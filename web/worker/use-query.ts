import { useEffect, useMemo, useState } from 'react';
import { latestOnly } from './latest-only.ts';

/**
 * The answer to a worker call that is made again whenever `ask` changes, so give it through `useCallback`.
 * For an answer that also rests on what the worker holds, it is made again when `basis` changes.
 * The last answer stays until the next one arrives, which keeps a panel from flickering.
 */
export function useQuery<Answer>(ask: () => Promise<Answer>, basis?: unknown): Answer | undefined {
  const [answer, setAnswer] = useState<{ value: Answer }>();
  const request = useMemo(() => latestOnly<Answer>((value) => setAnswer({ value })), []);
  useEffect(() => request(ask), [request, ask, basis]);
  return answer?.value;
}
