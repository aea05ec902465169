import { say, type Sentence } from './sentence.ts';

export function loosely(text: string): string {
  return text.trim().toLowerCase();
}

/** Names the difference between two texts that a person would take for the same. */
export function textNearMiss(wanted: string, actual: string): Sentence[] {
  if (wanted === actual || loosely(wanted) !== loosely(actual)) return [];
  const misses: Sentence[] = [];
  if (wanted.trim() !== actual.trim())
    misses.push(say`${actual.trim()} and ${wanted.trim()} differ only in case, and case counts.`);
  if (wanted.toLowerCase() !== actual.toLowerCase()) {
    const padded = actual === actual.trim() ? wanted : actual;
    misses.push(
      say`${padded} has a ${[padded === padded.trimEnd() ? 'leading' : 'trailing']} space, and spaces count.`,
    );
  }
  return misses;
}

/** The key to explain a binding with: the routing key, or the CC or BCC key that comes closest. */
export function closestKey(
  keys: readonly string[],
  distance: (key: string) => number,
): { key: string; preface: Sentence } {
  const key = keys.reduce((best, candidate) => (distance(candidate) < distance(best) ? candidate : best));
  return { key, preface: key === keys[0] ? [] : say`With the CC or BCC key ${key}: ` };
}
