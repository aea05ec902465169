import type { PracticeKind } from '../../src-core/lessons/practice/index.ts';

/** Warren's own lessons are each stored under a fixed id, so that coming back to one makes no further document. */
export type Origin =
  | { readonly kind: 'course'; readonly name: string }
  | { readonly kind: 'practice'; readonly name: PracticeKind }
  /** Named after the document in which the lesson is being written. */
  | { readonly kind: 'preview'; readonly name: string };

export const documentIdOf = ({ kind, name }: Origin): string => `${kind}:${name}`;

/** Undefined for a document of the user's own. */
export function originOf(documentId: string): Origin | undefined {
  const [, kind, name] = /^(course|practice|preview):(.*)/.exec(documentId) ?? [];
  return kind === undefined ? undefined : ({ kind, name } as Origin);
}
