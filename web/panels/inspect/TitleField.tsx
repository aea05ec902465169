import type { ReactNode } from 'react';
import { editScenario, useDocument } from '../../state/document.ts';
import { TextField } from '../../ui/fields.tsx';

export function TitleField(): ReactNode {
  const title = useDocument(({ scenario }) => scenario.title);
  return (
    <TextField
      label="Title"
      placeholder="Untitled"
      value={title}
      onCommit={(text) => editScenario('change title', (scenario) => ({ ...scenario, title: text }))}
    />
  );
}
