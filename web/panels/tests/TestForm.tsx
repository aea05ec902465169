import { useCallback, useEffect, useRef, type ReactNode } from 'react';
import type { Test } from '../../../src-core/scenario/model.ts';
import { ExchangeSelect } from '../../publish/ExchangeSelect.tsx';
import { PropertyFields } from '../../publish/PropertyFields.tsx';
import { useDocument } from '../../state/document.ts';
import { Field, NumberField, SelectField, TextField } from '../../ui/fields.tsx';
import { SentenceText } from '../../ui/SentenceText.tsx';
import { TableEditor } from '../../ui/TableEditor.tsx';
import { useQuery } from '../../worker/use-query.ts';
import { tests, useDesign } from '../problems/analysis.ts';
import { changeTest, saveTest, stopEditing, type Editing } from './editing.ts';
import { QueuePicker } from './QueuePicker.tsx';

const EXPECTATIONS = [
  ['exactly', 'Reaches exactly these queues'],
  ['never', 'Never reaches these queues'],
  ['later', 'Is in these queues later'],
] as const;

const FIRST_WAIT_MS = 1000;

export function TestForm({ editing: { test, was } }: { editing: Editing }): ReactNode {
  const ref = useRef<HTMLElement>(null);
  useEffect(() => ref.current!.querySelector('select')!.focus(), [was]);
  const seed = useDocument(({ scenario }) => scenario.seed);
  const result = useQuery(
    useCallback(() => tests.runOne(test, seed), [test, seed]),
    useDesign(),
  );
  const title = was ? 'Change the test' : 'New test';
  const assertsNothing = test.expect === 'never' && test.queues.length === 0;
  const setExpectation = (expect: Test['expect']): void =>
    changeTest({
      expect,
      ms: expect === 'later' ? test.ms || FIRST_WAIT_MS : 0,
      // The queues that it should reach are not those that it should miss.
      ...((expect === 'never') !== (test.expect === 'never') && { queues: [] }),
    });
  return (
    <section ref={ref} aria-label={title} className="flex flex-col gap-3 px-4 py-3.5">
      <h2 className="text-base font-semibold">{title}</h2>
      <div className="flex gap-2 *:first:flex-1 *:nth-2:w-28">
        <SelectField label="Expect that it" value={test.expect} options={EXPECTATIONS} onChange={setExpectation} />
        {test.expect === 'later' && (
          <NumberField label="After" unit="ms" value={test.ms} onCommit={(ms = 0) => changeTest({ ms })} />
        )}
      </div>
      <QueuePicker chosen={test.queues} onChange={(queues) => changeTest({ queues })} />
      <div className="grid grid-cols-[2fr_3fr] gap-2">
        <Field label="Sent to">
          {(id) => (
            <ExchangeSelect id={id} value={test.exchange} onChange={(name) => changeTest({ exchange: name! })} />
          )}
        </Field>
        <TextField
          label="With the key"
          className="font-mono"
          value={test.routing_key}
          onCommit={(routing_key) => changeTest({ routing_key })}
        />
      </div>
      <details>
        <summary className="cursor-pointer py-1 text-xs font-medium text-muted">
          Headers ({Object.keys(test.headers).length}) and properties
        </summary>
        <div className="flex flex-col gap-3 pt-2">
          <TableEditor noun="test header" table={test.headers} onChange={(headers) => changeTest({ headers })} />
          <PropertyFields message={test} onChange={changeTest} />
        </div>
      </details>
      <TextField
        label="Name of the test"
        placeholder="Optional"
        value={test.name}
        onCommit={(name) => changeTest({ name })}
      />
      <div className="flex gap-2">
        <button className="button-primary" disabled={assertsNothing} onClick={saveTest}>
          Save test
        </button>
        <button className="button" onClick={stopEditing}>
          Cancel
        </button>
        {result?.passed === false && test.expect !== 'never' && (
          <button
            className="button-quiet ml-auto text-muted"
            onClick={() => changeTest({ queues: [...result.queues] })}
          >
            Expect what happens
          </button>
        )}
      </div>
      <p role="status" className="min-h-10 text-muted">
        {assertsNothing
          ? 'Choose the queues that it must never reach.'
          : result && (
              <>
                <strong className={result.passed ? 'font-semibold text-match' : 'font-semibold text-miss'}>
                  {result.passed ? 'Passes now.' : 'Fails now.'}
                </strong>{' '}
                <SentenceText sentence={result.sentence} />
              </>
            )}
      </p>
    </section>
  );
}
