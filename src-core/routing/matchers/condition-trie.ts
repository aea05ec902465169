import type { Hits } from '../hits.ts';
import { EdgeTable } from './edge-table.ts';

/** A binding takes a message that meets all of these conditions. Conditions are numbered from 1. */
export interface ConditionSet {
  readonly conditions: number[];
  readonly position: number;
}

// A node is two consecutive numbers in one array, and is named by the offset of the first.
/** One more than the index of the first set that ends here. */
const FIRST_ENDING = 0;
/** A bit for each child's condition, modulo 32: most failing lookups stop here. */
const CONDITION_BITS = 1;
const FIELDS = 2;
const ROOT = FIELDS;

/** Each set is a path, its conditions in order. A message walks only the paths that the conditions it meets make up. */
export class ConditionTrie {
  private readonly nodes: Int32Array;
  private readonly edges: EdgeTable;
  /** For each set, its binding's position and the next set that ends at the same node. */
  private readonly endings: Int32Array;

  constructor(sets: readonly ConditionSet[]) {
    const size = sets.reduce((sum, { conditions }) => sum + conditions.length, 0);
    const nodes = (this.nodes = new Int32Array((size + 2) * FIELDS));
    const edges = (this.edges = new EdgeTable(size));
    this.endings = new Int32Array(sets.length * 2 + 2);
    let last = ROOT;
    for (let index = sets.length; index > 0; index--) {
      const { conditions, position } = sets[index - 1]!;
      let node = ROOT;
      for (const condition of conditions.toSorted((a, b) => a - b)) {
        nodes[node + CONDITION_BITS]! |= 1 << condition;
        node = edges.child(node, condition) || edges.add(node, condition, (last += FIELDS));
      }
      this.endings[index * 2] = position;
      this.endings[index * 2 + 1] = nodes[node + FIRST_ENDING]!;
      nodes[node + FIRST_ENDING] = index;
    }
  }

  match(met: readonly number[], hits: Hits): void {
    const { nodes, edges, endings } = this;
    const pending = [ROOT];
    for (const node of pending) {
      for (let set = nodes[node + FIRST_ENDING]!; set !== 0; set = endings[set * 2 + 1]!) hits.add(endings[set * 2]!);
      for (const condition of met) {
        const child = (nodes[node + CONDITION_BITS]! & (1 << condition)) === 0 ? 0 : edges.child(node, condition);
        if (child !== 0) pending.push(child);
      }
    }
  }
}
