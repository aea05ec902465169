/** One pattern word beside the key words it took. `pattern` is undefined for key words that are left over. */
export interface WordColumn {
  readonly pattern: string | undefined;
  readonly key: readonly string[];
  readonly fits: boolean;
}

// A wrong word costs a little less than a missing or extra one, so that words line up where they can.
const WRONG = 100;
const UNPAIRED = 101;

/** The alignment with the fewest faults. The pattern matches exactly when every column fits. */
export function alignWords(pattern: readonly string[], key: readonly string[]): WordColumn[] {
  const width = key.length + 1;
  const costs = new Int32Array((pattern.length + 1) * width);
  const cost = (p: number, k: number): number =>
    p > pattern.length || k > key.length ? Infinity : costs[p * width + k]!;
  const paired = (p: number, k: number): number =>
    cost(p + 1, k + 1) + (pattern[p] === '*' || pattern[p] === key[k] ? 0 : WRONG);

  for (let p = pattern.length; p >= 0; p--) {
    for (let k = p === pattern.length ? key.length - 1 : key.length; k >= 0; k--) {
      costs[p * width + k] =
        pattern[p] === '#'
          ? Math.min(cost(p + 1, k), cost(p, k + 1))
          : Math.min(paired(p, k), UNPAIRED + cost(p + 1, k), UNPAIRED + cost(p, k + 1));
    }
  }

  const columns: WordColumn[] = [];
  for (let p = 0, k = 0; p < pattern.length || k < key.length;) {
    const word = pattern[p];
    const from = k;
    if (word === '#') {
      while (cost(p, k) !== cost(p + 1, k)) k++;
      columns.push({ pattern: pattern[p++], key: key.slice(from, k), fits: true });
    } else if (cost(p, k) === paired(p, k)) {
      columns.push({ pattern: pattern[p++], key: key.slice(from, ++k), fits: word === '*' || word === key[from] });
    } else if (cost(p, k) === UNPAIRED + cost(p + 1, k)) {
      columns.push({ pattern: pattern[p++], key: [], fits: false });
    } else {
      const last = columns.at(-1);
      const earlier = last && last.pattern === undefined ? columns.pop()!.key : [];
      columns.push({ pattern: undefined, key: [...earlier, key[k++]!], fits: false });
    }
  }
  return columns;
}
