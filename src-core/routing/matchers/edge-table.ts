/** How far to shift a 32-bit hash to index a table that stays at most half full with `entries`. */
export function shiftFor(entries: number): number {
  return Math.clz32(Math.max(entries, 8) * 2);
}

/** The edges of a trie whose nodes and labels are positive numbers, in one array, by open addressing. */
export class EdgeTable {
  /** Parent, label and child in each slot of four. */
  private readonly slots: Int32Array;
  private readonly shift: number;

  constructor(mostEdges: number) {
    this.shift = shiftFor(mostEdges);
    this.slots = new Int32Array(4 << (32 - this.shift));
  }

  /** 0 if there is none. */
  child(parent: number, label: number): number {
    return this.slots[this.slotOf(parent, label) + 2]!;
  }

  /** Returns `child`. */
  add(parent: number, label: number, child: number): number {
    const slot = this.slotOf(parent, label);
    this.slots[slot] = parent;
    this.slots[slot + 1] = label;
    return (this.slots[slot + 2] = child);
  }

  /** The slot that holds this edge, or the empty one where it would go. */
  private slotOf(parent: number, label: number): number {
    const { slots } = this;
    let slot = (Math.imul(Math.imul(parent, 0x85ebca6b) ^ label, 0x9e3779b1) >>> this.shift) << 2;
    while (slots[slot] !== 0 && (slots[slot] !== parent || slots[slot + 1] !== label))
      slot = (slot + 4) & (slots.length - 1);
    return slot;
  }
}
