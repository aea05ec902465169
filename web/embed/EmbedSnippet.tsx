import type { ReactNode } from 'react';
import { titleOf, useDocument } from '../state/document.ts';
import { CopyLine } from '../ui/CopyLine.tsx';
import { Field } from '../ui/fields.tsx';
import { EMBED_QUERY } from './address.ts';

function iframeCode(fragment: string): string {
  const { scenario } = useDocument.getState();
  const attributes = {
    src: `${location.origin}${location.pathname}${EMBED_QUERY}#${fragment}`,
    title: `${titleOf(scenario)}, in Warren`,
    width: '100%',
    height: scenario.lesson ? '760' : '520',
    loading: 'lazy',
    style: 'border: 1px solid #8884; border-radius: 8px; box-sizing: border-box',
  };
  // In a document that is not shown, so that the frame loads nothing. The browser does the escaping.
  const frame = document.implementation.createHTMLDocument().createElement('iframe');
  for (const [name, value] of Object.entries(attributes)) frame.setAttribute(name, value);
  return frame.outerHTML;
}

export function EmbedSnippet({ fragment }: { fragment: string }): ReactNode {
  return (
    <div className="border-t pt-4">
      <Field label="Embed code" hint="A compact player for a blog, a wiki or a course page. It stores nothing.">
        {(id) => <CopyLine id={id} value={iframeCode(fragment)} button="Copy code" />}
      </Field>
    </div>
  );
}
