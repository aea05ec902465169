import clsx from 'clsx';
import type { LucideIcon } from 'lucide-react';
import { useSyncExternalStore, type ComponentProps, type ReactNode } from 'react';
import { useDocument } from '../state/document.ts';
import { useView } from '../state/view.ts';
import { shortcutLabel } from './command.ts';
import { commandOf } from './commands.ts';

function onChange(listener: () => void): () => void {
  const stops = [useDocument.subscribe(listener), useView.subscribe(listener)];
  return () => stops.forEach((stop) => stop());
}

/** A button for a command. With only an icon, the command's label names it. */
export function CommandButton({
  id,
  icon: Icon,
  className = 'button-quiet',
  children,
  ...rest
}: ComponentProps<'button'> & { id: string; icon?: LucideIcon }): ReactNode {
  const command = commandOf(id);
  const enabled = useSyncExternalStore(onChange, () => command.enabled?.() ?? true);
  return (
    <button
      type="button"
      className={clsx(className, !children && 'w-8 px-0')}
      aria-label={children ? undefined : command.label}
      title={command.keys ? `${command.label} (${shortcutLabel(command.keys[0]!)})` : command.label}
      disabled={!enabled}
      onClick={() => command.run()}
      {...rest}
    >
      {Icon && <Icon size={15} />}
      {children}
    </button>
  );
}
