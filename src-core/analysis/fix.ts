import type { Sentence } from '../explain/sentence.ts';
import type { Binding, Exchange, Policy, Queue } from '../scenario/model.ts';
import type { Value } from '../scenario/table.ts';

type Declared = 'exchange' | 'queue';

/** A binding is given whole beside its index, so that a fix made before another edit cannot hit the wrong one. */
export type Edit =
  | { readonly do: 'update-binding'; readonly index: number; readonly was: Binding; readonly change: Partial<Binding> }
  | { readonly do: 'remove-binding'; readonly index: number; readonly was: Binding }
  | { readonly do: 'add-exchange'; readonly name: string; readonly type: string }
  | { readonly do: 'add-queue'; readonly name: string }
  | { readonly do: 'update-exchange'; readonly name: string; readonly change: Partial<Omit<Exchange, 'name'>> }
  | { readonly do: 'update-queue'; readonly name: string; readonly change: Partial<Omit<Queue, 'name'>> }
  | { readonly do: 'rename'; readonly kind: Declared; readonly from: string; readonly to: string }
  /** Sets an argument, or a key of a policy's definition. Without a value, removes it. */
  | {
      readonly do: 'set';
      readonly kind: Declared | 'policy';
      readonly name: string;
      readonly key: string;
      readonly value?: Value;
    }
  | { readonly do: 'update-policy'; readonly name: string; readonly change: Partial<Policy> }
  | { readonly do: 'remove-policy'; readonly name: string };

export interface Fix {
  /** For the button. */
  readonly label: Sentence;
  readonly edits: readonly Edit[];
}

export function fix(label: Sentence, ...edits: Edit[]): Fix {
  return { label, edits };
}

interface IndexedBinding {
  readonly binding: Binding;
  readonly index: number;
}

export function changeBinding(label: Sentence, { binding, index }: IndexedBinding, change: Partial<Binding>): Fix {
  return fix(label, { do: 'update-binding', index, was: binding, change });
}

export function removeBinding({ binding, index }: IndexedBinding): Fix {
  return fix(['Remove the binding'], { do: 'remove-binding', index, was: binding });
}

/** Sends a queue's dead letters to one other queue, through the default exchange. */
export function deadLetterTo(name: string, target: string): Edit[] {
  return [
    { do: 'set', kind: 'queue', name, key: 'x-dead-letter-exchange', value: '' },
    { do: 'set', kind: 'queue', name, key: 'x-dead-letter-routing-key', value: target },
  ];
}
