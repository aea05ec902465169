import { InputError } from './input-error.ts';
import { LIMITS } from './limits.ts';
import { isTable, type Table, type Value } from './table.ts';

/** What stands before the @ in a URI. A password may hold a slash, but digits and then a slash are a port. */
const URI_USER = /(?<=:\/\/)(?:[^\s/:]{0,255}:(?!\d+\/)[^\s,]{0,512}|[^\s/]{1,512})@/g;
const URI_SECRET = /(?<=[?&;](?:password|secret|token)=)[^\s&;]+/gi;
const SECRET_NAME = /(?:^|[-_.])(?:password|password_hash|secret)$/i;

/** Header conditions decide routing, so none of them is dropped, whatever its name. */
export type Clean = (table: Table, kind?: 'conditions') => Table;

/** Removes credentials from the URIs in a table, and fields named as passwords. Calls `onRemoved` for each. */
export function credentialRemover(onRemoved: () => void): Clean {
  const remove = (): string => (onRemoved(), '');
  const cleanText = (text: string): string =>
    text.includes('://') ? text.replace(URI_USER, remove).replace(URI_SECRET, remove) : text;

  const clean = (value: Value, depth: number, keepsNames: boolean): Value => {
    if (typeof value === 'string') return cleanText(value);
    // The library is handed objects that never went through the parser's check.
    if (depth > LIMITS.nesting) throw new InputError(`Values are nested more than ${LIMITS.nesting} deep.`);
    if (Array.isArray(value)) return value.map((item) => clean(item, depth + 1, keepsNames));
    if (!isTable(value)) return value;
    const entries = Object.entries(value);
    if (entries.length === 0) return value;
    const kept: [string, Value][] = [];
    for (const [name, item] of entries) {
      if (!keepsNames && typeof item === 'string' && SECRET_NAME.test(name)) onRemoved();
      else kept.push([cleanText(name), clean(item, depth + 1, keepsNames)]);
    }
    return Object.fromEntries(kept);
  };
  return (table, kind) => clean(table, 0, kind === 'conditions') as Table;
}
