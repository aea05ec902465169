import type { ReactNode } from 'react';
import type { Table } from '../../../src-core/scenario/table.ts';
import { Section } from '../../ui/Section.tsx';
import { TableEditor } from '../../ui/TableEditor.tsx';

interface Props {
  readonly table: Table;
  /** The arguments that labelled fields show already. */
  readonly labelled: readonly string[];
  readonly onChange: (table: Table) => void;
}

export function ArgumentsSection({ table, labelled, onChange }: Props): ReactNode {
  const part = (isLabelled: boolean): Table =>
    Object.fromEntries(Object.entries(table).filter(([name]) => labelled.includes(name) === isLabelled));
  return (
    <Section title="Other arguments">
      <TableEditor noun="argument" table={part(false)} onChange={(others) => onChange({ ...part(true), ...others })} />
    </Section>
  );
}
