import clsx from 'clsx';
import { useEffect, useEffectEvent, useId, useRef, useState, type ComponentProps, type ReactNode } from 'react';

interface Labelled {
  readonly label: string;
  readonly hint?: ReactNode;
}

export function Field({ label, hint, children }: Labelled & { children: (id: string) => ReactNode }): ReactNode {
  const id = useId();
  return (
    <div className="flex min-w-0 flex-col gap-1">
      <label htmlFor={id} className="text-xs font-medium text-muted">
        {label}
      </label>
      {children(id)}
      {hint && <p className="text-xs text-muted">{hint}</p>}
    </div>
  );
}

type DraftProps = Omit<ComponentProps<'input'>, 'value' | 'onChange'> & {
  readonly value: string;
  readonly onCommit: (text: string) => void;
  /** Why this text cannot be taken, if so. */
  readonly problem?: (text: string) => string | undefined;
  readonly unit?: string;
};

/** An input that takes effect on Enter or on leaving it, so that a half-typed limit never acts on a run. */
function DraftInput({ value, onCommit, problem, unit, className, ...rest }: DraftProps): ReactNode {
  const [draft, setDraft] = useState<string>();
  const error = draft === undefined ? undefined : problem?.(draft);
  const errorId = useId();
  // A commit can remove this input before it renders again, and leaving must not commit the same text twice.
  const isUnsent = useRef(false);
  const commit = (): void => {
    if (draft === undefined || error || !isUnsent.current) return;
    isUnsent.current = false;
    setDraft(undefined);
    if (draft !== value) onCommit(draft);
  };
  const commitOnLeave = useEffectEvent(commit);
  useEffect(() => () => commitOnLeave(), []);
  return (
    <div className="relative min-w-0 flex-1">
      <input
        autoComplete="off"
        spellCheck={false}
        {...rest}
        className={clsx('input', unit && 'pr-12', className)}
        value={draft ?? value}
        aria-invalid={error !== undefined}
        aria-describedby={error && errorId}
        onChange={(event) => {
          isUnsent.current = true;
          setDraft(event.target.value);
        }}
        onBlur={commit}
        onKeyDown={({ key }) => {
          if (key === 'Enter') commit();
          if (key === 'Escape') setDraft(undefined);
        }}
      />
      {unit && <span className="pointer-events-none absolute top-2 right-2.5 text-xs text-muted">{unit}</span>}
      {error && (
        <p id={errorId} role="alert" className="mt-1 text-xs text-miss">
          {error}
        </p>
      )}
    </div>
  );
}

export function TextField({ label, hint, ...input }: Labelled & DraftProps): ReactNode {
  return (
    <Field label={label} hint={hint}>
      {(id) => <DraftInput id={id} {...input} />}
    </Field>
  );
}

interface NumberProps extends Labelled {
  readonly value: number | undefined;
  /** Undefined when the field is emptied. */
  readonly onCommit: (value: number | undefined) => void;
  readonly unit?: string;
  readonly placeholder?: string;
  readonly min?: number;
  readonly max?: number;
  readonly fractional?: boolean;
}

export function NumberField({
  value,
  onCommit,
  min = 0,
  max = Number.MAX_SAFE_INTEGER,
  fractional,
  ...rest
}: NumberProps): ReactNode {
  const problem = (text: string): string | undefined => {
    const number = Number(text);
    if (text.trim() === '') return undefined;
    if (fractional ? Number.isNaN(number) : !Number.isInteger(number))
      return fractional ? 'Enter a number.' : 'Enter a whole number.';
    if (number < min) return `The least is ${min}.`;
    return number > max ? `The most is ${max.toLocaleString('en')}.` : undefined;
  };
  return (
    <TextField
      {...rest}
      inputMode={min < 0 ? 'text' : 'decimal'}
      value={String(value ?? '')}
      problem={problem}
      onCommit={(text) => onCommit(text.trim() === '' ? undefined : Number(text))}
    />
  );
}

interface SelectProps<T extends string> extends Labelled {
  readonly value: T;
  readonly options: readonly (readonly [value: T, label: string])[];
  readonly onChange: (value: T) => void;
  readonly disabled?: boolean;
}

export function SelectField<T extends string>({
  label,
  hint,
  value,
  options,
  onChange,
  disabled,
}: SelectProps<T>): ReactNode {
  return (
    <Field label={label} hint={hint}>
      {(id) => (
        <select
          id={id}
          className="input"
          value={value}
          disabled={disabled}
          onChange={(event) => onChange(event.target.value as T)}
        >
          {options.map(([option, text]) => (
            <option key={option} value={option}>
              {text}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

export function CheckField({
  label,
  hint,
  checked,
  onChange,
}: Labelled & { checked: boolean; onChange: (checked: boolean) => void }): ReactNode {
  const id = useId();
  return (
    <div className="grid min-h-6 grid-cols-[auto_1fr] content-center gap-x-2">
      <input
        id={id}
        type="checkbox"
        className="mt-0.5 size-4 accent-accent"
        checked={checked}
        onChange={(event) => onChange(event.target.checked)}
      />
      <label htmlFor={id}>{label}</label>
      {hint && <p className="col-start-2 text-xs text-muted">{hint}</p>}
    </div>
  );
}
