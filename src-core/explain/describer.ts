import type { Envelope } from '../routing/envelope.ts';
import type { Binding } from '../scenario/model.ts';
import type { Value } from '../scenario/table.ts';
import type { WordColumn } from './align-words.ts';
import type { Sentence } from './sentence.ts';

export interface ConditionRow {
  readonly name: string;
  /** `null` asks only that the header is there. */
  readonly wanted: Value;
  readonly actual: Value | undefined;
  readonly verdict: 'match' | 'differs' | 'missing' | 'skipped';
}

export type Comparison =
  | { readonly kind: 'words'; readonly columns: readonly WordColumn[] }
  | { readonly kind: 'keys'; readonly bindingKey: string; readonly routingKey: string }
  | { readonly kind: 'conditions'; readonly mode: string; readonly rows: readonly ConditionRow[] }
  | { readonly kind: 'none' };

export interface Description {
  readonly comparison: Comparison;
  readonly reason: Sentence;
  /** Likely mistakes, such as a difference only in case. */
  readonly nearMisses: readonly Sentence[];
}

/** Puts the router's decisions about one message into words, for one type of exchange. It decides nothing itself. */
export type Describer = (envelope: Envelope) => {
  /** How far a binding is from matching. It is asked of every binding, so it is cheap; `describe` is asked of a few. */
  distance(binding: Binding): number;
  describe(binding: Binding, matched: boolean): Description;
};
