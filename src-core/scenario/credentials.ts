import { InputError } from './input-error.ts';
import { LIMITS } from './limits.ts';
import { isTable, type Table, type Value } from './table.ts';

const URI_CREDENTIALS = /:\/\/[^\s/:]*:[^\s/]*@/g;

/** Removes `user:password@` from every URI in a table, and calls `onRemoved` for each. */
export function withoutCredentials(table: Table, onRemoved: () => void): Table {
  const clean = (value: Value, depth: number): Value => {
    if (typeof value === 'string') return value.replace(URI_CREDENTIALS, () => (onRemoved(), '://'));
    // The library is handed objects that never went through the parser's check.
    if (depth > LIMITS.nesting) throw new InputError(`Values are nested more than ${LIMITS.nesting} deep.`);
    if (Array.isArray(value)) return value.map((item) => clean(item, depth + 1));
    if (!isTable(value)) return value;
    const entries = Object.entries(value);
    return entries.length === 0
      ? value
      : Object.fromEntries(entries.map(([name, item]) => [name, clean(item, depth + 1)]));
  };
  return clean(table, 0) as Table;
}
