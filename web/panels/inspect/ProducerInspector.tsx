import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Producer } from '../../../src-core/scenario/model.ts';
import { ExchangeSelect } from '../../publish/ExchangeSelect.tsx';
import { PropertyFields } from '../../publish/PropertyFields.tsx';
import { Field, NumberField, SelectField } from '../../ui/fields.tsx';
import { Section } from '../../ui/Section.tsx';
import { TableEditor } from '../../ui/TableEditor.tsx';
import { changerOf } from './change-node.ts';

const MODES = [
  ['once', 'One message'],
  ['burst', 'A burst'],
  ['rate', 'At a rate'],
] as const;

export function ProducerInspector({ producer }: { producer: Producer }): ReactNode {
  const { mode, headers } = producer;
  const change = changerOf('producer', producer.name);
  const sets = headers.length > 0 ? headers : [{}];
  return (
    <>
      <Section>
        <Field label="Publishes to">
          {(id) => (
            <ExchangeSelect
              id={id}
              none="nothing"
              value={producer.exchange}
              onChange={(exchange) => change({ exchange })}
            />
          )}
        </Field>
        <div className="grid grid-cols-2 gap-3">
          <SelectField label="Sends" value={mode} options={MODES} onChange={(chosen) => change({ mode: chosen })} />
          {mode === 'burst' && (
            <NumberField
              label="Messages"
              min={1}
              max={1_000_000}
              value={producer.count}
              onCommit={(count = 1) => change({ count })}
            />
          )}
          {mode === 'rate' && (
            <NumberField
              label="Rate"
              unit="a sec"
              fractional
              min={0.001}
              max={100_000}
              value={producer.rate}
              onCommit={(rate = 1) => change({ rate })}
            />
          )}
        </div>
        <Field
          label="Routing keys"
          hint="One on each line, used in turn. {mumbai|pune}.{weather|traffic} picks from each group, in headers and the body too."
        >
          {(id) => (
            <textarea
              id={id}
              rows={3}
              className="input font-mono"
              spellCheck={false}
              placeholder="(empty key)"
              value={producer.routing_keys.join('\n')}
              onChange={({ target }) =>
                change({ routing_keys: target.value === '' ? [] : target.value.split('\n') }, 'typed')
              }
            />
          )}
        </Field>
      </Section>
      <Section title="Headers">
        {sets.map((table, at) => (
          <fieldset key={at} className="flex min-w-0 flex-col gap-1" aria-label={`Header set ${at + 1}`}>
            {sets.length > 1 && (
              <div className="flex items-center justify-between text-xs text-muted">
                Set {at + 1} of {sets.length}, used in turn
                <button
                  className="button-quiet button-small"
                  onClick={() => change({ headers: sets.toSpliced(at, 1) })}
                >
                  Remove set
                </button>
              </div>
            )}
            <TableEditor
              noun="header"
              table={table}
              onChange={(changed) => change({ headers: sets.with(at, changed) }, 'typed')}
            />
          </fieldset>
        ))}
        {headers.length > 0 && (
          <button className="button-quiet button-small self-start" onClick={() => change({ headers: [...sets, {}] })}>
            <Plus size={13} /> Add another set
          </button>
        )}
      </Section>
      <Section title="Message">
        <PropertyFields message={producer} onChange={change} />
      </Section>
    </>
  );
}
