import type { Host } from '../../src-core/scenario/model.ts';

const LISTS = ['exchanges', 'queues', 'bindings', 'policies', 'consumers', 'producers', 'steps', 'tests'] as const;

interface Splice {
  readonly list: (typeof LISTS)[number];
  readonly start: number;
  readonly removed: number;
  readonly added: readonly unknown[];
}

/**
 * The difference between two hosts, without positions and notes, which no worker needs. Copying all of a large host to
 * a worker on every keystroke would take several frames; this also keeps unchanged items identical on the other side.
 */
export interface HostPatch {
  readonly fields: Partial<Pick<Host, 'name' | 'details'>>;
  readonly splices: readonly Splice[];
}

export function diffHost(before: Host, after: Host): HostPatch | undefined {
  const splices = LISTS.flatMap((list): Splice[] => {
    const [old, now] = [before[list], after[list]];
    if (old === now) return [];
    const shortest = Math.min(old.length, now.length);
    let start = 0;
    let end = 0;
    while (start < shortest && old[start] === now[start]) start++;
    while (end < shortest - start && old.at(-1 - end) === now.at(-1 - end)) end++;
    return [{ list, start, removed: old.length - start - end, added: now.slice(start, now.length - end) }];
  });
  const sameFields = before.name === after.name && before.details === after.details;
  if (sameFields && splices.length === 0) return undefined;
  return { fields: sameFields ? {} : { name: after.name, details: after.details }, splices };
}

export function patchHost(host: Host, { fields, splices }: HostPatch): Host {
  const lists = splices.map(({ list, start, removed, added }) => [
    list,
    [...host[list].slice(0, start), ...added, ...host[list].slice(start + removed)],
  ]);
  return { ...host, ...fields, ...(Object.fromEntries(lists) as Partial<Host>) };
}
