import type { Hits } from '../hits.ts';
import { EdgeTable } from './edge-table.ts';
import { WordTable } from './word-table.ts';

// A node is FIELDS consecutive numbers in one array, and is named by the offset of the first. 0 stands for no node.
const STAR_CHILD = 0;
const HASH_CHILD = 1;
/** A bit for each literal child's word, modulo 32: most failing lookups stop here. */
const WORD_BITS = 2;
/** The chain of bindings whose patterns end here: one more than the position of the first. */
const ENDING = 3;
/** 0 unless the node is reached by `#`. Then it is the number of the last set that it joined, so nothing needs clearing. */
const LAST_SET = 4;
const FIELDS = 5;
const ROOT = FIELDS;

/**
 * All the patterns of one exchange as a single automaton. It is stepped word by word through the set of nodes that the
 * words so far can reach, so the cost does not explode with many `#`. A `#` node stays in the set from the word it is
 * reached at, and is the only kind that could join it twice.
 */
export class TopicTrie {
  readonly words: WordTable;
  /** The set that the last `start` or `step` made: its first `size` numbers. */
  set: Int32Array;
  size = 0;
  private spare: Int32Array;
  private readonly nodes: Int32Array;
  private readonly edges: EdgeTable;
  private readonly nextInChain: Int32Array;
  private setNumber = 1;

  constructor(patterns: readonly (readonly string[])[]) {
    const allWords = patterns.flat();
    const literals = allWords.filter((word) => word !== '*' && word !== '#');
    const room = allWords.length + 2;
    this.words = new WordTable(new Set(literals));
    this.nodes = new Int32Array(room * FIELDS);
    this.edges = new EdgeTable(literals.length);
    this.nextInChain = new Int32Array(patterns.length + 1);
    this.set = new Int32Array(room);
    this.spare = new Int32Array(room);
    this.insert(patterns);
  }

  private insert(patterns: readonly (readonly string[])[]): void {
    const { nodes, edges } = this;
    let last = ROOT;
    for (let position = patterns.length - 1; position >= 0; position--) {
      let node = ROOT;
      for (const word of patterns[position]!) {
        if (word === '*') node = nodes[node + STAR_CHILD] ||= last += FIELDS;
        else if (word === '#') {
          node = nodes[node + HASH_CHILD] ||= last += FIELDS;
          nodes[node + LAST_SET] = 1;
        } else {
          const id = this.words.read(word, 0);
          nodes[node + WORD_BITS]! |= 1 << id;
          node = edges.child(node, id) || edges.add(node, id, (last += FIELDS));
        }
      }
      this.nextInChain[position + 1] = nodes[node + ENDING]!;
      nodes[node + ENDING] = position + 1;
    }
  }

  start(): void {
    this.beginSet();
    this.set[0] = ROOT;
    this.addHashes(1);
  }

  /** Takes one word from the set in `source`, which may be `this.set`. Word 0 is any that no pattern has. */
  step(source: Int32Array, from: number, to: number, word: number): void {
    const { nodes, edges } = this;
    const bit = word === 0 ? 0 : 1 << word;
    this.beginSet();
    const { set, setNumber } = this;
    let size = 0;
    for (let at = from; at < to; at++) {
      const node = source[at]!;
      if (nodes[node + LAST_SET] !== 0) {
        nodes[node + LAST_SET] = setNumber;
        set[size++] = node;
      }
      size = append(set, size, nodes[node + STAR_CHILD]!);
      if ((nodes[node + WORD_BITS]! & bit) !== 0) size = append(set, size, edges.child(node, word));
    }
    this.addHashes(size);
  }

  /** The bits of the words that matter to the set. Any other word steps like word 0. */
  wordBits(): number {
    let bits = 0;
    for (let at = 0; at < this.size; at++) bits |= this.nodes[this.set[at]! + WORD_BITS]!;
    return bits;
  }

  /** Adds the bindings that match if the key ends here. */
  collect(hits: Hits): void {
    const { nodes, nextInChain, set, size } = this;
    for (let at = 0; at < size; at++)
      for (let link = nodes[set[at]! + ENDING]!; link !== 0; link = nextInChain[link]!) hits.add(link - 1);
  }

  /** `#` may take no word, so it joins the set with its parent. */
  private addHashes(size: number): void {
    const { nodes, set, setNumber } = this;
    for (let at = 0; at < size; at++) {
      const hash = nodes[set[at]! + HASH_CHILD]!;
      if (hash === 0 || nodes[hash + LAST_SET] === setNumber) continue;
      nodes[hash + LAST_SET] = setNumber;
      set[size++] = hash;
    }
    this.size = size;
  }

  private beginSet(): void {
    const { set, spare, nodes } = this;
    this.set = spare;
    this.spare = set;
    if (++this.setNumber < 2 ** 30) return;
    for (let at = LAST_SET; at < nodes.length; at += FIELDS) nodes[at] &&= 1;
    this.setNumber = 2;
  }
}

/** Adds a number to a list unless it is 0, and returns the new length. A processor could not predict a branch here. */
const append = (list: Int32Array, length: number, item: number): number => {
  list[length] = item;
  return length + ((0 - item) >>> 31);
};
