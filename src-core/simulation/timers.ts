export interface Timer<Owner> {
  readonly at: number;
  /** Timers for the same time fire in the order in which they were set. */
  readonly order: number;
  readonly owner: Owner;
}

const compare = (a: Timer<unknown>, b: Timer<unknown>): number => a.at - b.at || a.order - b.order;

/** At most one timer for each owner, in a binary heap. A cancelled timer stays in the heap until it comes to the top. */
export class Timers<Owner> {
  private heap: Timer<Owner>[] = [];
  private readonly live = new Map<Owner, Timer<Owner>>();
  private order = 0;

  /** Takes what `list` gave. */
  constructor(timers: readonly Timer<Owner>[] = []) {
    for (const timer of timers) {
      this.live.set(timer.owner, timer);
      this.order = Math.max(this.order, timer.order);
    }
    this.rebuild();
  }

  list(): Timer<Owner>[] {
    return [...this.live.values()];
  }

  has(owner: Owner): boolean {
    return this.live.has(owner);
  }

  cancel(owner: Owner): void {
    this.live.delete(owner);
  }

  set(owner: Owner, at: number): void {
    if (this.heap.length > 2 * this.live.size + 64) this.rebuild();
    const { heap } = this;
    const timer = { at, order: ++this.order, owner };
    this.live.set(owner, timer);
    let index = heap.length;
    for (let parent; index > 0 && compare(timer, heap[(parent = (index - 1) >> 1)]!) < 0; index = parent)
      heap[index] = heap[parent]!;
    heap[index] = timer;
  }

  /** The timer that fires next. */
  peek(): Timer<Owner> | undefined {
    const { heap } = this;
    while (heap.length > 0 && this.live.get(heap[0]!.owner) !== heap[0]) this.dropTop();
    return heap[0];
  }

  private dropTop(): void {
    const { heap } = this;
    const last = heap.pop()!;
    if (heap.length === 0) return;
    let index = 0;
    for (let child = 1; child < heap.length; index = child, child = 2 * child + 1) {
      if (child + 1 < heap.length && compare(heap[child + 1]!, heap[child]!) < 0) child++;
      if (compare(last, heap[child]!) < 0) break;
      heap[index] = heap[child]!;
    }
    heap[index] = last;
  }

  private rebuild(): void {
    this.heap = this.list().sort(compare);
  }
}
