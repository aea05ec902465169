import type { Table, Value } from '../../../scenario/table.ts';

export function holdsNull(value: Value): boolean {
  return value === null || (typeof value === 'object' && Object.values(value).some(holdsNull));
}

export function unlessEmpty(table: Table): Table | undefined {
  return Object.keys(table).length > 0 ? table : undefined;
}
