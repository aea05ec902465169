// The page and the worker find what an edit changed by identity, so whatever stays the same must stay the same object.

/** Maps a list and drops what became undefined. */
export function revise<T>(items: readonly T[], change: (item: T) => T | undefined): readonly T[] {
  const revised = items.map(change);
  return revised.every((item, at) => item === items[at]) ? items : revised.filter((item) => item !== undefined);
}

export function patched<T extends object>(item: T, change: Partial<T>): T {
  for (const key in change) if (item[key] !== change[key]) return { ...item, ...change };
  return item;
}
