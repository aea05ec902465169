import type { ComponentProps, ReactNode } from 'react';
import { CopyButton } from './CopyButton.tsx';

type Props = ComponentProps<'input'> & { readonly value: string; readonly button: string; readonly isMain?: boolean };

/** A line of text that is there to be copied, by hand or by its button. */
export function CopyLine({ button, isMain, ...input }: Props): ReactNode {
  return (
    <div className="flex gap-2">
      <input
        {...input}
        className="input font-mono text-xs"
        readOnly
        autoFocus={isMain}
        onFocus={({ target }) => {
          target.select();
          // The browser is about to scroll to the end, and only the start tells what this is.
          requestAnimationFrame(() => target.scrollTo(0, 0));
        }}
      />
      <CopyButton content={input.value} label={button} className={isMain ? 'button-primary' : 'button'} />
    </div>
  );
}
