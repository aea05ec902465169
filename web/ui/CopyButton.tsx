import { Check, Copy } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { notify } from '../state/notices.ts';

export function CopyButton({
  text,
  label = 'Copy',
  className = 'button',
}: {
  text: string;
  label?: string;
  className?: string;
}): ReactNode {
  const [copied, setCopied] = useState<string>();
  const copy = (): void =>
    void navigator.clipboard.writeText(text).then(
      () => setCopied(text),
      () => notify({ tone: 'error', text: 'The browser did not allow copying. Select the text and copy it by hand.' }),
    );
  return (
    <button className={className} onClick={copy} aria-live="polite">
      {copied === text ? <Check size={14} /> : <Copy size={14} />}
      {copied === text ? 'Copied' : label}
    </button>
  );
}
