import { useEffect, useMemo, useState } from 'react';
import { useHost } from '../../state/document.ts';
import { useRun } from '../../state/run.ts';
import { runLane } from '../../worker/lanes.ts';
import { latestOnly } from '../../worker/latest-only.ts';

export const runQueries = runLane.service<typeof import('../../worker/services/events.ts')>('events');

const SHORTEST_REST_MS = 200;
const LONGEST_REST_MS = 1500;
/** A slow question is asked less often, so that it takes only a small share of the worker's time from the run. */
const REST_PER_MS_TAKEN = 4;

/**
 * The answer to a question about the run, kept up to date a few times a second. Give `ask` through `useCallback`: a new
 * question is asked at once. The last answer stays until the next one arrives.
 */
export function useRunQuery<Answer>(ask: () => Promise<Answer>): Answer | undefined {
  const [answer, setAnswer] = useState<{ value: Answer }>();
  // What the user has just done by hand shows at once.
  const steps = useHost((host) => host.steps);
  const request = useMemo(() => latestOnly<Answer>((value) => setAnswer({ value })), []);
  useEffect(() => {
    let state: 'idle' | 'resting' | 'stale' | 'ended' = 'idle';
    const refresh = (): void => {
      state = 'resting';
      request(() => {
        const askedAt = performance.now();
        return ask().finally(() =>
          setTimeout(
            endRest,
            Math.max(SHORTEST_REST_MS, Math.min(LONGEST_REST_MS, REST_PER_MS_TAKEN * (performance.now() - askedAt))),
          ),
        );
      });
    };
    const endRest = (): void => {
      if (state === 'stale') refresh();
      else if (state === 'resting') state = 'idle';
    };
    refresh();
    const stop = useRun.subscribe((run, before) => {
      if (run.revision === before.revision) return;
      if (state === 'idle') refresh();
      else state = 'stale';
    });
    return () => {
      state = 'ended';
      stop();
    };
  }, [request, ask, steps]);
  return answer?.value;
}
