import { isTable, type Table, type Value } from './table.ts';

const URI_CREDENTIALS = /:\/\/[^\s/:@]*:[^\s/]*@/g;

/** Removes `user:password@` from every URI in a table, and calls `onRemoved` for each. */
export function withoutCredentials(table: Table, onRemoved: () => void): Table {
  const clean = (value: Value): Value => {
    if (Array.isArray(value)) return value.map(clean);
    if (isTable(value)) return withoutCredentials(value, onRemoved);
    if (typeof value !== 'string') return value;
    return value.replace(URI_CREDENTIALS, () => (onRemoved(), '://'));
  };
  const entries = Object.entries(table);
  return entries.length === 0 ? table : Object.fromEntries(entries.map(([name, value]) => [name, clean(value)]));
}
