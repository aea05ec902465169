import { columns, printLines } from '../../cli/support/output.ts';

export type Row = Readonly<Record<string, string | number>>;

/** Prints rows under a title. The first row's keys are the headings, and fractions keep three digits. */
export function printTable(title: string, rows: readonly Row[]): void {
  const headings = Object.keys(rows[0] ?? {});
  const cells = rows.map((row) => headings.map((heading) => format(row[heading] ?? '')));
  printLines(['', title, ...columns([headings, ...cells], '  ')]);
}

function format(value: string | number): string {
  if (typeof value === 'string') return value;
  return value.toLocaleString('en', value < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 });
}
