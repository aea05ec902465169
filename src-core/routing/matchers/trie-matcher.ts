import { Hits } from '../hits.ts';
import { EdgeTable } from './edge-table.ts';
import { TopicTrie } from './topic-trie.ts';

// A state is these four numbers, then the positions of its matching bindings, then its set of trie nodes. It is named
// by its offset, and 0 stands for no state.
const WORD_BITS = 0;
/** The state after any word whose bit is not set. */
const OTHERWISE = 1;
const HITS_END = 2;
const SET_END = 3;
const HITS_START = 4;
const FIRST_STATE = 1;

const STEPS_PER_PATTERN = 64;
/** A larger memory falls out of the processor's cache, and is then slower than stepping. */
const MOST_STEPS = 1 << 13;
/** With more, keys share too few steps, and looking for one costs more than taking it. */
const MOST_PATTERNS = 10_000;
const NUMBERS_PER_STEP = 16;

/**
 * Matches keys by stepping a trie, and remembers each step that it has taken, so that a word usually costs one lookup.
 * The memory is bounded and never emptied: it fills with the commonest steps, which are those near the start of a key,
 * and a key that leaves them is stepped through the trie from there.
 */
export class TrieMatcher {
  private readonly trie: TopicTrie;
  private readonly states = new Hits();
  private readonly statesByHash = new Map<number, number>();
  private readonly steps: EdgeTable;
  private readonly mostNumbers: number;
  private stepsLeft: number;

  constructor(patterns: readonly (readonly string[])[]) {
    this.trie = new TopicTrie(patterns);
    this.stepsLeft = patterns.length > MOST_PATTERNS ? 0 : Math.min(patterns.length * STEPS_PER_PATTERN, MOST_STEPS);
    this.mostNumbers = this.stepsLeft * NUMBERS_PER_STEP;
    this.steps = new EdgeTable(this.stepsLeft);
    this.states.add(0);
    this.trie.start();
    this.stateOfSet();
  }

  match(key: string, hits: Hits): void {
    const { words } = this.trie;
    let states = this.states.positions;
    let state = FIRST_STATE;
    // The empty key has no words.
    for (let start = key.length === 0 ? 1 : 0; start <= key.length; start = words.end + 1) {
      const bits = states[state + WORD_BITS]!;
      const otherwise = states[state + OTHERWISE]!;
      if (bits === 0 && otherwise === state) break;
      const word = words.read(key, start);
      const matters = word !== 0 && (bits & (1 << word)) !== 0;
      const known = matters ? this.steps.child(state, word) : otherwise;
      state = known || this.learn(state, matters ? word : 0);
      if (state === 0) return this.finishInTrie(key, hits);
      states = this.states.positions;
    }
    for (let at = state + HITS_START, end = states[state + HITS_END]!; at < end; at++) hits.add(states[at]!);
  }

  /** Takes a step in the trie, and returns the state that it is remembered as, or 0 when the memory is full. */
  private learn(state: number, word: number): number {
    const { positions, count } = this.states;
    this.trie.step(positions, positions[state + HITS_END]!, positions[state + SET_END]!, word);
    if (this.stepsLeft === 0 || count > this.mostNumbers) return 0;
    this.stepsLeft--;
    const next = this.stateOfSet();
    return word === 0 ? (this.states.positions[state + OTHERWISE] = next) : this.steps.add(state, word, next);
  }

  private finishInTrie(key: string, hits: Hits): void {
    const { trie } = this;
    const { words } = trie;
    while (words.end < key.length && trie.size > 0) trie.step(trie.set, 0, trie.size, words.read(key, words.end + 1));
    trie.collect(hits);
  }

  /** The same nodes in another order, or two sets with one hash, only make a second state that does no harm. */
  private stateOfSet(): number {
    const { trie, states } = this;
    const { set, size } = trie;
    let hash = size;
    for (let at = 0; at < size; at++) hash = Math.imul(hash ^ set[at]!, 0x9e3779b1) >> 1;
    const known = this.statesByHash.get(hash);
    if (known !== undefined && this.holdsSet(known)) return known;

    const state = states.count;
    this.statesByHash.set(hash, state);
    for (let field = 0; field < HITS_START; field++) states.add(field === WORD_BITS ? trie.wordBits() : 0);
    trie.collect(states);
    states.positions[state + HITS_END] = states.count;
    for (let at = 0; at < size; at++) states.add(set[at]!);
    states.positions[state + SET_END] = states.count;
    return state;
  }

  private holdsSet(state: number): boolean {
    const { set, size } = this.trie;
    const { positions } = this.states;
    const from = positions[state + HITS_END]!;
    if (positions[state + SET_END] !== from + size) return false;
    let at = 0;
    while (at < size && positions[from + at] === set[at]) at++;
    return at === size;
  }
}
