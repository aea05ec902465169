import { useEffect, useMemo, useState } from 'react';
import { latestOnly } from './latest-only.ts';

/**
 * The answer to a worker call that is made again whenever `ask` changes, so give it through `useCallback`.
 * The last answer stays until the next one arrives, which keeps a panel from flickering.
 */
export function useQuery<Answer>(ask: () => Promise<Answer>): Answer | undefined {
  const [answer, setAnswer] = useState<{ value: Answer }>();
  const request = useMemo(() => latestOnly<Answer>((value) => setAnswer({ value })), []);
  useEffect(() => request(ask), [request, ask]);
  return answer?.value;
}
