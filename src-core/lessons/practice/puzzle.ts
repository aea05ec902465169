import type { Table } from '../../scenario/table.ts';

/** A message, and an endless supply of bindings that match it or nearly do. */
export interface Puzzle<By extends string | Table> {
  readonly exchange: string;
  readonly message: By;
  /** Markdown. */
  readonly question: string;
  nextBinding(): By;
}
