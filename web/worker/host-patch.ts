import type { Host } from '../../src-core/scenario/model.ts';

const LISTS = ['exchanges', 'queues', 'bindings', 'policies', 'consumers', 'producers', 'steps', 'tests'] as const;

/** A list as the other side can make it: a number is the item at that place in its old list. */
type Recipe = readonly (number | object)[];

/**
 * The difference between two hosts, without positions and notes, which no worker needs. Copying all of a large host to
 * a worker on every keystroke would take several frames; this also keeps unchanged items identical on the other side.
 */
export interface HostPatch {
  readonly fields: Partial<Pick<Host, 'name' | 'details'>>;
  readonly lists: readonly (readonly [name: (typeof LISTS)[number], recipe: Recipe])[];
}

/** An edit keeps the order, so where the lists differ, the longer one has gained or lost an item. */
function recipeOf(old: readonly object[], now: readonly object[]): Recipe {
  let from = 0;
  return now.map((item, at) => {
    const left = now.length - at;
    while (old[from] !== item && old.length - from > left) from++;
    if (old[from] === item) return from++;
    if (old.length - from === left) from++;
    return item;
  });
}

const hasSameFields = (a: Host, b: Host): boolean => a.name === b.name && a.details === b.details;

/** Whether a worker would see a difference. */
export function hostsDiffer(before: Host, after: Host): boolean {
  return !hasSameFields(before, after) || LISTS.some((name) => before[name] !== after[name]);
}

export function diffHost(before: Host, after: Host): HostPatch | undefined {
  if (!hostsDiffer(before, after)) return undefined;
  const lists = LISTS.filter((name) => before[name] !== after[name]).map(
    (name) => [name, recipeOf(before[name], after[name])] as const,
  );
  return { fields: hasSameFields(before, after) ? {} : { name: after.name, details: after.details }, lists };
}

export function patchHost(host: Host, { fields, lists }: HostPatch): Host {
  const made = lists.map(([name, recipe]) => [
    name,
    recipe.map((entry) => (typeof entry === 'number' ? host[name][entry] : entry)),
  ]);
  return { ...host, ...fields, ...(Object.fromEntries(made) as Partial<Host>) };
}
