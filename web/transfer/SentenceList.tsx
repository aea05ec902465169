import type { ReactNode } from 'react';
import type { Sentence } from '../../src-core/explain/sentence.ts';
import { SentenceText } from '../ui/SentenceText.tsx';

/** Nothing at all when there are no sentences. */
export function SentenceList({ title, sentences }: { title: string; sentences: readonly Sentence[] }): ReactNode {
  if (sentences.length === 0) return null;
  return (
    <section>
      <h3 className="mb-1 font-semibold">{title}</h3>
      <ul className="list-disc space-y-0.5 pl-4 text-muted">
        {sentences.map((sentence, at) => (
          <li key={at}>
            <SentenceText sentence={sentence} />
          </li>
        ))}
      </ul>
    </section>
  );
}
