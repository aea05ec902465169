export interface Lookup<Key> {
  get(key: Key): number | undefined;
}

/** Gives something that answers as a finished map does, and may be quicker. */
export type ToLookup = <Key>(map: ReadonlyMap<Key, number>) => Lookup<Key>;

export const asItIs: ToLookup = (map) => map;
