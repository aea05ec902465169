import type { ReactNode } from 'react';
import { changeDraft, useDraft } from '../state/draft.ts';
import { TableEditor } from '../ui/TableEditor.tsx';
import { PropertyFields } from './PropertyFields.tsx';

/** Kept low, so that the paths stay in view while headers are typed. */
export default function MessageDetails(): ReactNode {
  const message = useDraft((draft) => draft.message);
  return (
    <div className="@container flex min-h-0 flex-col gap-3 overflow-auto border-b px-3 pt-3 pb-2">
      <TableEditor
        noun="header"
        hint='A header CC or BCC, as JSON such as ["a.b"], adds routing keys.'
        table={message.headers}
        onChange={(headers) => changeDraft({ headers })}
      />
      <PropertyFields message={message} onChange={changeDraft} />
    </div>
  );
}
