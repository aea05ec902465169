export const UNKNOWN_WORD = -1;

export function extendHash(hash: number, charCode: number): number {
  return (Math.imul(hash, 31) + charCode) | 0;
}

/** How far to shift a 32-bit hash to index a table that stays at most half full with `entries`. */
export function shiftFor(entries: number): number {
  return Math.clz32(Math.max(entries, 8) * 2);
}

/**
 * Gives each distinct word a number, and finds it again from a stretch of a key without cutting a substring.
 * Open addressing; a slot holds a hash and the word's number, which is where its length and characters lie in `pool`.
 */
export class WordTable {
  readonly ids = new Map<string, number>();
  private readonly slots: Int32Array;
  private readonly pool: Uint16Array;
  private readonly shift: number;

  constructor(words: ReadonlySet<string>) {
    this.shift = shiftFor(words.size);
    this.slots = new Int32Array(2 << (32 - this.shift));
    let size = 1;
    for (const word of words) size += word.length + 2;
    this.pool = new Uint16Array(size);
    let id = 1;
    for (const word of words) {
      let hash = 0;
      this.pool[id] = word.length;
      this.pool[id + 1] = word.length >>> 16;
      for (let at = 0; at < word.length; at++) hash = extendHash(hash, (this.pool[id + 2 + at] = word.charCodeAt(at)));
      let slot = this.firstSlot(hash);
      while (this.slots[slot + 1] !== 0) slot = (slot + 2) & (this.slots.length - 1);
      this.slots[slot] = hash;
      this.slots[slot + 1] = id;
      this.ids.set(word, id);
      id += word.length + 2;
    }
  }

  find(key: string, start: number, end: number, hash: number): number {
    const { slots, pool } = this;
    const length = end - start;
    for (let slot = this.firstSlot(hash); ; slot = (slot + 2) & (slots.length - 1)) {
      const id = slots[slot + 1]!;
      if (id === 0) return UNKNOWN_WORD;
      if (slots[slot] !== hash || (pool[id]! | (pool[id + 1]! << 16)) !== length) continue;
      let at = 0;
      while (at < length && pool[id + 2 + at] === key.charCodeAt(start + at)) at++;
      if (at === length) return id;
    }
  }

  private firstSlot(hash: number): number {
    return (Math.imul(hash, 0x9e3779b1) >>> this.shift) << 1;
  }
}
