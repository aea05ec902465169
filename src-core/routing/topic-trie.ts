import type { Table } from '../scenario/table.ts';
import type { Hits } from './hits.ts';
import { extendHash, shiftFor, UNKNOWN_WORD, WordTable } from './word-table.ts';

const DOT = 46;

// A node is FIELDS consecutive numbers in one array, and is named by the offset of the first. 0 stands for no node.
const STAR_CHILD = 0;
const HASH_CHILD = 1;
/** One more than the position of the first binding that ends here. */
const FIRST_BINDING = 2;
/** One bit for each literal child's word: most failing lookups stop here. */
const WORD_BITS = 3;
/** 0 for other nodes. For a node reached by `#`, the last step in which it joined the live set. */
const HASH_STAMP = 4;
const FIELDS = 5;
const ROOT = FIELDS;

/**
 * All the patterns of one exchange as a single automaton. Matching reads the key once and keeps the set of nodes that
 * the words so far can reach, so the cost does not explode with many `#`. A `#` node stays live from the word it is
 * reached at, and is the only kind that can be reached twice.
 */
export class TopicTrie {
  private readonly words: WordTable;
  private readonly nodes: Int32Array;
  /** Literal edges, by open addressing: parent, word and child in each slot of four. */
  private readonly edges: Int32Array;
  private readonly edgeShift: number;
  private readonly nextBinding: Int32Array;
  private readonly live: Int32Array;
  private readonly spare: Int32Array;
  private step = 1;

  constructor(patterns: readonly (readonly string[])[]) {
    const literals = new Set<string>();
    let wordCount = 0;
    for (const pattern of patterns) {
      wordCount += pattern.length;
      for (const word of pattern) if (word !== '*' && word !== '#') literals.add(word);
    }
    this.words = new WordTable(literals);
    this.nodes = new Int32Array((wordCount + 2) * FIELDS);
    this.edgeShift = shiftFor(wordCount);
    this.edges = new Int32Array(4 << (32 - this.edgeShift));
    this.nextBinding = new Int32Array(patterns.length);
    this.live = new Int32Array(wordCount + 1);
    this.spare = new Int32Array(wordCount + 1);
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
          nodes[node + HASH_STAMP] = 1;
        } else {
          const id = this.words.ids.get(word)!;
          const slot = this.edgeSlot(node, id);
          nodes[node + WORD_BITS]! |= wordBit(id);
          edges[slot] = node;
          edges[slot + 1] = id;
          node = edges[slot + 2] ||= last += FIELDS;
        }
      }
      this.nextBinding[position] = nodes[node + FIRST_BINDING]!;
      nodes[node + FIRST_BINDING] = position + 1;
    }
  }

  match(key: string, _headers: Table, hits: Hits): void {
    const { nodes, edges, nextBinding } = this;
    let { live, spare } = this;
    this.nextStep();
    let count = this.enter(ROOT, live, 0);

    for (let start = 0, length = key.length; length > 0 && start <= length && count > 0;) {
      let end = start;
      let hash = 0;
      for (let code; end < length && (code = key.charCodeAt(end)) !== DOT; end++) hash = extendHash(hash, code);
      const word = this.words.find(key, start, end, hash);
      const bit = word === UNKNOWN_WORD ? 0 : wordBit(word);
      start = end + 1;

      this.nextStep();
      let reached = 0;
      for (let at = 0; at < count; at++) {
        const node = live[at]!;
        if (nodes[node + HASH_STAMP] !== 0) reached = this.enter(node, spare, reached);
        if ((nodes[node + WORD_BITS]! & bit) !== 0)
          reached = this.enter(edges[this.edgeSlot(node, word) + 2]!, spare, reached);
        reached = this.enter(nodes[node + STAR_CHILD]!, spare, reached);
      }
      const emptied = live;
      live = spare;
      spare = emptied;
      count = reached;
    }

    for (let at = 0; at < count; at++) {
      for (let binding = nodes[live[at]! + FIRST_BINDING]!; binding !== 0; binding = nextBinding[binding - 1]!)
        hits.add(binding - 1);
    }
  }

  /** Adds a node to a set, and the `#` nodes below it, since `#` may take no word. Returns the set's new size. */
  private enter(first: number, set: Int32Array, size: number): number {
    const { nodes, step } = this;
    for (let node = first; node !== 0; node = nodes[node + HASH_CHILD]!) {
      const stamp = nodes[node + HASH_STAMP]!;
      if (stamp === step) break;
      if (stamp !== 0) nodes[node + HASH_STAMP] = step;
      set[size++] = node;
    }
    return size;
  }

  private nextStep(): void {
    if (++this.step < 2 ** 30) return;
    for (let at = HASH_STAMP; at < this.nodes.length; at += FIELDS) this.nodes[at] &&= 1;
    this.step = 2;
  }

  /** The slot that holds this edge, or the empty one where it would go. */
  private edgeSlot(parent: number, word: number): number {
    const { edges } = this;
    let slot = (Math.imul(Math.imul(parent, 0x85ebca6b) ^ word, 0x9e3779b1) >>> this.edgeShift) << 2;
    while (edges[slot] !== 0 && (edges[slot] !== parent || edges[slot + 1] !== word))
      slot = (slot + 4) & (edges.length - 1);
    return slot;
  }
}

function wordBit(word: number): number {
  return 1 << (Math.imul(word, 0x9e3779b1) >>> 27);
}
