import type { Table } from '../../scenario/table.ts';
import { Hits } from '../hits.ts';

/** A matcher that looks at nothing but the key. */
interface KeyMatcher {
  match(key: string, hits: Hits): void;
}

const MOST_KEYS = 2048;
const MOST_POSITIONS = 1 << 18;
const REST = 50 * MOST_KEYS;

/**
 * Remembers what recent keys matched, since most traffic repeats a few keys. Keys that hold an id never repeat, so a
 * memory that fills up without having paid its way is left unused for a while.
 */
export class RecentKeys {
  private readonly matcher: KeyMatcher;
  /** Where a key's entry starts in `entries`: the number of its hits, then their positions. */
  private readonly offsets = new Map<string, number>();
  private readonly entries = new Hits();
  private repeats = 0;
  private resting = 0;

  constructor(matcher: KeyMatcher) {
    this.matcher = matcher;
  }

  match(key: string, _headers: Table, hits: Hits): void {
    if (this.resting > 0) {
      this.resting--;
      return this.matcher.match(key, hits);
    }
    const offset = this.offsets.get(key);
    if (offset === undefined) return this.remember(key, hits);
    if (this.repeats < MOST_KEYS) this.repeats++;
    const { positions } = this.entries;
    for (let at = offset + 1, last = offset + positions[offset]!; at <= last; at++) hits.add(positions[at]!);
  }

  private remember(key: string, hits: Hits): void {
    const { offsets, entries } = this;
    const before = hits.count;
    this.matcher.match(key, hits);
    offsets.set(key, entries.count);
    entries.add(hits.count - before);
    for (let at = before; at < hits.count; at++) entries.add(hits.positions[at]!);

    if (offsets.size < MOST_KEYS && entries.count < MOST_POSITIONS) return;
    if (this.repeats < offsets.size) this.resting = REST;
    offsets.clear();
    entries.count = this.repeats = 0;
  }
}
