import fc from 'fast-check';
import { expect, test } from 'vitest';
import { emptyHost } from '../../src-core/scenario/model.ts';
import { diffHost, patchHost } from './host-patch.ts';

const pool = Array.from({ length: 12 }, (_, at) => ({ name: `q${at}` }));
const withQueues = (queues) => ({ ...emptyHost(), queues });

test('a patch turns any host into any other', () => {
  fc.assert(
    fc.property(fc.shuffledSubarray(pool), fc.shuffledSubarray(pool), (old, now) => {
      const patch = structuredClone(diffHost(withQueues(old), withQueues(now)));
      expect(patchHost(withQueues(old), patch).queues).toEqual(now);
    }),
  );
});

test('removing scattered items copies none, and putting them back copies only those', () => {
  const copied = (old, now) =>
    diffHost(withQueues(old), withQueues(now))
      .lists.flatMap(([, recipe]) => recipe)
      .filter((entry) => !Array.isArray(entry));
  fc.assert(
    fc.property(fc.subarray(pool), (kept) => {
      expect(copied(pool, kept)).toEqual([]);
      expect(copied(kept, pool)).toEqual(pool.filter((item) => !kept.includes(item)));
    }),
  );
});
