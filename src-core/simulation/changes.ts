import type { Design } from '../scenario/model.ts';
import type { Script } from './steps.ts';

export function sameValue(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b || Array.isArray(a) !== Array.isArray(b)) return false;
  const own = (value: object, key: string): unknown =>
    Object.hasOwn(value, key) ? Reflect.get(value, key) : undefined;
  return (
    Object.keys(a).every((key) => sameValue(own(a, key), own(b, key))) &&
    Object.keys(b).every((key) => Object.hasOwn(a, key) || own(b, key) === undefined)
  );
}

/** `next`, with each item that equals its old self replaced by that, or the old list if nothing changed. */
function sharedList<T extends object>(old: readonly T[], next: readonly T[]): readonly T[] {
  if (old === next) return old;
  const keyOf = (item: T, at: number): unknown => ('name' in item ? item.name : at);
  let byKey: Map<unknown, T> | undefined;
  const list = next.map((item, at) => {
    if (sameValue(old[at], item)) return old[at]!;
    byKey ??= new Map(old.map((each, index) => [keyOf(each, index), each]));
    const twin = byKey.get(keyOf(item, at));
    return sameValue(twin, item) ? twin! : item;
  });
  return list.length === old.length && list.every((item, at) => item === old[at]) ? old : list;
}

/** The new design, sharing with the old one all that is equal, so that identity tells what changed. */
export function sharedDesign(old: Design, next: Design): Design {
  const design: Design = {
    exchanges: sharedList(old.exchanges, next.exchanges),
    queues: sharedList(old.queues, next.queues),
    bindings: sharedList(old.bindings, next.bindings),
    policies: sharedList(old.policies, next.policies),
    consumers: sharedList(old.consumers, next.consumers),
    producers: sharedList(old.producers, next.producers),
    details: sameValue(old.details, next.details) ? old.details : next.details,
  };
  return Object.entries(design).every(([key, part]) => part === old[key as keyof Design]) ? old : design;
}

/** The index of the first step that differs, in what it does or when. After a rename, only the times count. */
export function firstChangedStep(old: Script, next: Script, renamed: boolean): number | undefined {
  for (let at = 0; at < Math.max(old.actions.length, next.actions.length); at++)
    if (old.times[at] !== next.times[at] || !(renamed || sameValue(old.actions[at], next.actions[at]))) return at;
  return undefined;
}
