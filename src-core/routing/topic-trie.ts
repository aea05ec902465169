import { EdgeTable } from './edge-table.ts';
import type { Hits } from './hits.ts';
import { WordTable } from './word-table.ts';

// A node is FIELDS consecutive numbers in one array, and is named by the offset of the first. 0 stands for no node.
const STAR_CHILD = 0;
const HASH_CHILD = 1;
/** A bit for each literal child's word, modulo 32: most failing lookups stop here. */
const WORD_BITS = 2;
/** The chain of bindings whose patterns end here: one more than the position of the first. */
const ENDING = 3;
/** The same for patterns that go on only with their one `#`. They need no node for it: any rest of the key will do. */
const OPEN_ENDING = 4;
/** For a `#` node, the number of the last key that reached it, so nothing needs clearing. */
const LAST_REACHED = 5;
const FIELDS = 6;
const ROOT = FIELDS;

/**
 * All the patterns of one exchange as a single automaton. Matching reads the key once and keeps the set of nodes that
 * the words so far can reach, so the cost does not explode with many `#`. A `#` node stays in the set from the word it
 * is reached at, and is the only kind that could join it twice.
 */
export class TopicTrie {
  private readonly words: WordTable;
  private readonly nodes: Int32Array;
  private readonly edges: EdgeTable;
  private readonly nextInChain: Int32Array;
  /** The set is in one half of this, while the next word's is built in the other. */
  private readonly sets: Int32Array;
  private readonly hashesReached: Int32Array;
  private readonly chainsReached: Int32Array;
  private keyNumber = 0;

  constructor(patterns: readonly (readonly string[])[]) {
    const allWords = patterns.flat();
    const literals = allWords.filter((word) => word !== '*' && word !== '#');
    const room = allWords.length + 2;
    this.words = new WordTable(new Set(literals));
    this.nodes = new Int32Array(room * FIELDS);
    this.edges = new EdgeTable(literals.length);
    this.nextInChain = new Int32Array(patterns.length + 1);
    this.sets = new Int32Array(room * 2);
    this.hashesReached = new Int32Array(room);
    this.chainsReached = new Int32Array(patterns.length + 1);
    this.insert(patterns);
  }

  private insert(patterns: readonly (readonly string[])[]): void {
    const { nodes, edges } = this;
    let last = ROOT;
    for (let position = patterns.length - 1; position >= 0; position--) {
      const pattern = patterns[position]!;
      const isOpen = pattern.length > 0 && pattern.indexOf('#') === pattern.length - 1;
      let node = ROOT;
      for (const word of isOpen ? pattern.slice(0, -1) : pattern) {
        if (word === '*') node = nodes[node + STAR_CHILD] ||= last += FIELDS;
        else if (word === '#') node = nodes[node + HASH_CHILD] ||= last += FIELDS;
        else {
          const id = this.words.read(word, 0);
          nodes[node + WORD_BITS]! |= 1 << id;
          node = edges.child(node, id) || edges.add(node, id, (last += FIELDS));
        }
      }
      const chain = node + (isOpen ? OPEN_ENDING : ENDING);
      this.nextInChain[position + 1] = nodes[chain]!;
      nodes[chain] = position + 1;
    }
  }

  match(key: string, hits: Hits): void {
    const { nodes, edges, words, sets, hashesReached, chainsReached, nextInChain } = this;
    const keyNumber = this.nextKeyNumber();
    let hashCount = 0;
    let chainCount = 0;
    let from = 0;
    let to = 1;
    sets[0] = ROOT;

    // The empty key has no words.
    for (let start = key.length === 0 ? 1 : 0; to > from; start = words.end + 1) {
      const isPastEnd = start > key.length;
      const word = isPastEnd ? 0 : words.read(key, start);
      const bit = word === 0 ? 0 : 1 << word;
      const nextFrom = (sets.length >> 1) - from;
      let nextTo = nextFrom;
      for (let at = from; at < to; at++) {
        const node = sets[at]!;
        // `#` may take no word, so it joins the set that is being read.
        const hash = nodes[node + HASH_CHILD]!;
        if (hash !== 0 && nodes[hash + LAST_REACHED] !== keyNumber) {
          nodes[hash + LAST_REACHED] = keyNumber;
          sets[to++] = hashesReached[hashCount++] = hash;
        }
        chainCount = append(chainsReached, chainCount, nodes[node + OPEN_ENDING]!);
        if (isPastEnd) chainCount = append(chainsReached, chainCount, nodes[node + ENDING]!);
        else nextTo = append(sets, nextTo, nodes[node + STAR_CHILD]!);
        if ((nodes[node + WORD_BITS]! & bit) !== 0) nextTo = append(sets, nextTo, edges.child(node, word));
      }
      if (isPastEnd) break;
      for (let at = 0; at < hashCount; at++) sets[nextTo++] = hashesReached[at]!;
      from = nextFrom;
      to = nextTo;
    }

    for (let at = 0; at < chainCount; at++)
      for (let binding = chainsReached[at]!; binding !== 0; binding = nextInChain[binding]!) hits.add(binding - 1);
  }

  private nextKeyNumber(): number {
    if (++this.keyNumber < 2 ** 30) return this.keyNumber;
    for (let at = LAST_REACHED; at < this.nodes.length; at += FIELDS) this.nodes[at] = 0;
    return (this.keyNumber = 1);
  }
}

/** Adds a number to a list unless it is 0, and returns the new length. A processor could not predict a branch here. */
const append = (list: Int32Array, length: number, item: number): number => {
  list[length] = item;
  return length + ((0 - item) >>> 31);
};
