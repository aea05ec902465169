import type { ReactNode } from 'react';
import type { Note } from '../../../src-core/scenario/model.ts';
import { Field } from '../../ui/fields.tsx';
import { Section } from '../../ui/Section.tsx';
import { changerOf } from './change-node.ts';

export function NoteInspector({ note }: { note: Note }): ReactNode {
  const change = changerOf('note', note.name);
  return (
    <Section>
      <Field label="Text">
        {(id) => (
          <textarea
            id={id}
            rows={8}
            className="input"
            value={note.text}
            onChange={(event) => change({ text: event.target.value }, 'typed')}
          />
        )}
      </Field>
    </Section>
  );
}
