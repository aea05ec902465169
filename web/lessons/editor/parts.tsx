import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Field } from '../../ui/fields.tsx';

interface TextProps {
  readonly label: string;
  readonly hint?: string;
  readonly value: string;
  readonly onChange: (text: string) => void;
}

export function Line({ label, hint, value, onChange }: TextProps): ReactNode {
  return (
    <Field label={label} hint={hint}>
      {(id) => <input id={id} className="input" value={value} onChange={({ target }) => onChange(target.value)} />}
    </Field>
  );
}

export function Paragraphs({ label, hint, value, onChange }: TextProps): ReactNode {
  return (
    <Field label={label} hint={hint}>
      {(id) => (
        <textarea
          id={id}
          className="input max-h-64 min-h-14 field-sizing-content"
          value={value}
          onChange={({ target }) => onChange(target.value)}
        />
      )}
    </Field>
  );
}

export function Group({ title, hint, children }: { title: string; hint?: string; children: ReactNode }): ReactNode {
  return (
    <div role="group" aria-label={title} className="flex flex-col gap-1.5">
      <p className="text-xs text-muted">
        <strong className="font-semibold text-ink">{title}.</strong> {hint}
      </p>
      {children}
    </div>
  );
}

export function Removable({
  name,
  onRemove,
  children,
}: {
  name: string;
  onRemove: () => void;
  children: ReactNode;
}): ReactNode {
  return (
    <div className="flex items-start gap-1 rounded-lg border bg-canvas p-2 pr-1">
      <div className="flex min-w-0 flex-1 flex-col gap-1">{children}</div>
      <button className="button-quiet button-small -mt-1 w-7 px-0" aria-label={`Remove ${name}`} onClick={onRemove}>
        <X size={13} />
      </button>
    </div>
  );
}
