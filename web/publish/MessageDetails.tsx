import type { ReactNode } from 'react';
import { changeDraft, useDraft } from '../state/draft.ts';
import { Code } from '../ui/SentenceText.tsx';
import { TableEditor } from '../ui/TableEditor.tsx';
import { PropertyFields } from './PropertyFields.tsx';

export default function MessageDetails(): ReactNode {
  const message = useDraft((draft) => draft.message);
  return (
    <div className="grid min-h-0 gap-x-6 gap-y-4 overflow-auto border-b p-4 md:grid-cols-[1.15fr_1fr]">
      <div className="flex flex-col gap-1">
        <h2 className="text-xs font-medium text-muted">Headers</h2>
        <TableEditor noun="header" table={message.headers} onChange={(headers) => changeDraft({ headers })} />
        <p className="mt-auto pt-2 text-xs text-muted">
          <Code>CC</Code> or <Code>BCC</Code>, as JSON such as <Code>{'["a.b"]'}</Code>, adds routing keys.
        </p>
      </div>
      <PropertyFields message={message} onChange={changeDraft} />
    </div>
  );
}
