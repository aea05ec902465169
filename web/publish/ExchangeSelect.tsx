import clsx from 'clsx';
import { useMemo, type ComponentProps, type ReactNode } from 'react';
import { BUILT_IN_EXCHANGES, exchangeLabel } from '../../src-core/scenario/built-ins.ts';
import { useHost } from '../state/document.ts';

type Props = Omit<ComponentProps<'select'>, 'value' | 'onChange'> & {
  readonly value: string | undefined;
  readonly onChange: (exchange: string | undefined) => void;
  /** The label of a choice for no exchange at all. */
  readonly none?: string;
};

/** No real name can be this: it is longer than a broker allows. */
const NONE = '-'.repeat(256);

const option = (name: string): ReactNode => (
  <option key={name} value={name}>
    {exchangeLabel(name)}
  </option>
);

export function ExchangeSelect({ value, onChange, none, className, ...rest }: Props): ReactNode {
  const exchanges = useHost((host) => host.exchanges);
  const options = useMemo(
    () => (
      <>
        {exchanges.map(({ name }) => !BUILT_IN_EXCHANGES.has(name) && option(name))}
        <optgroup label="Built in">
          {[...BUILT_IN_EXCHANGES.values()].map(({ name, internal }) => !internal && option(name))}
        </optgroup>
      </>
    ),
    [exchanges],
  );
  const isListed =
    value === undefined ||
    BUILT_IN_EXCHANGES.get(value)?.internal === false ||
    exchanges.some(({ name }) => name === value);
  return (
    <select
      {...rest}
      className={clsx('input font-mono', className)}
      value={value ?? NONE}
      onChange={({ target }) => onChange(target.value === NONE ? undefined : target.value)}
    >
      {none && <option value={NONE}>{none}</option>}
      {!isListed && option(value)}
      {options}
    </select>
  );
}
