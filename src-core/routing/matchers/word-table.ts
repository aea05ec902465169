import { shiftFor } from './edge-table.ts';

const DOT = 46;

// A slot is four numbers. The KIND bits of TAG hold the word's length, or LONG, or WIDE when a character is more than a
// byte. Its other bits are the word's hash.
const TAG = 0;
const LAST_FOUR = 1;
const FOUR_BEFORE = 2;
const ID = 3;
const KIND = 15;
const PACKED = 8;
const LONG = 9;
const WIDE = 10;

/**
 * Numbers words from 1, and finds a word's number straight from a key, without cutting a substring. Open addressing.
 * Reading characters is most of what matching costs, so each is read once: a word's last eight are packed into its
 * slot as bytes, and only what does not fit there is compared again.
 */
export class WordTable {
  /** Where the word last read ends. */
  end = 0;
  private readonly words = [''];
  private readonly slots: Int32Array;
  private readonly shift: number;

  constructor(words: ReadonlySet<string>) {
    this.shift = shiftFor(words.size * 2);
    this.slots = new Int32Array(4 << (32 - this.shift));
    for (const word of words) this.read(word, 0, true);
  }

  /** The number of the word from `start` to the next dot, or 0 if it has none. */
  read(key: string, start: number, isNew = false): number {
    let hash = 0;
    let lastFour = 0;
    let fourBefore = 0;
    let allBits = 0;
    let end = start;
    for (let code, { length } = key; end < length && (code = key.charCodeAt(end)) !== DOT; end++) {
      hash = Math.imul(hash ^ code, 0x9e3779b1);
      fourBefore = (fourBefore << 8) | (lastFour >>> 24);
      lastFour = (lastFour << 8) | code;
      allBits |= code;
    }
    this.end = end;
    const tag = (hash & ~KIND) | (allBits > 0xff ? WIDE : Math.min(end - start, LONG));
    const slot = this.slotOf(tag, lastFour, fourBefore, key, start);
    if (isNew) this.slots.set([tag, lastFour, fourBefore, this.words.push(key) - 1], slot);
    return this.slots[slot + ID]!;
  }

  /** The slot that holds the word, or the empty one where it would go. */
  private slotOf(tag: number, lastFour: number, fourBefore: number, key: string, start: number): number {
    const { slots } = this;
    for (let slot = (tag >>> this.shift) << 2; ; slot = (slot + 4) & (slots.length - 1)) {
      const id = slots[slot + ID]!;
      if (id === 0) return slot;
      if (slots[slot + TAG] !== tag || slots[slot + LAST_FOUR] !== lastFour || slots[slot + FOUR_BEFORE] !== fourBefore)
        continue;
      if ((tag & KIND) <= PACKED || this.restIsEqual(id, key, start, tag)) return slot;
    }
  }

  private restIsEqual(id: number, key: string, start: number, tag: number): boolean {
    const word = this.words[id]!;
    if (word.length !== this.end - start) return false;
    let at = word.length - 1 - ((tag & KIND) === WIDE ? 0 : PACKED);
    while (at >= 0 && word.charCodeAt(at) === key.charCodeAt(start + at)) at--;
    return at < 0;
  }
}
