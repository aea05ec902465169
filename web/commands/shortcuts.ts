import { tinykeys } from 'tinykeys';
import { useView } from '../state/view.ts';
import { readPreference, writePreference } from '../storage/preferences.ts';

import type { Command } from './command.ts';
import { COMMANDS } from './commands.ts';
import { withEditing } from './with-editing.ts';

/** Speech input can set off shortcuts that are a single character, so they can be turned off. */
export const usesCharacterKeys = (): boolean => readPreference('character keys') !== 'off';
export const setUsesCharacterKeys = (on: boolean): void =>
  void writePreference('character keys', on ? undefined : 'off');

export function isTyping(target: EventTarget | null): boolean {
  return (
    target instanceof Element &&
    target.closest('input:not([type=checkbox], [type=range]), textarea, select, dialog') !== null
  );
}

function handler(command: Command, keys: string): (event: KeyboardEvent) => void {
  const worksWhileTyping = command.whileTyping ?? keys === '$mod+k';
  return (event) => {
    // A dialog counts from the moment it is asked for: what is typed while it loads is meant for it.
    const isBusy = isTyping(event.target) || useView.getState().dialog !== undefined;
    const isTurnedOff = event.key.length === 1 && !keys.includes('$mod') && !usesCharacterKeys();
    if (event.defaultPrevented || (isBusy && !worksWhileTyping) || isTurnedOff || command.enabled?.() === false) return;
    event.preventDefault();
    command.run();
  };
}

export function listenToShortcuts(): void {
  const bindings = COMMANDS.filter(({ native }) => !native).flatMap((command) =>
    (command.keys ?? []).map((keys) => [keys, handler(command, keys)] as const),
  );
  tinykeys(window, Object.fromEntries(bindings));
}

export function listenToClipboard(): void {
  const copy = (event: ClipboardEvent): void => {
    const hasNodes = useView.getState().selection.nodes.size > 0;
    if (hasNodes && !isTyping(event.target) && !String(getSelection())) withEditing(({ copyTo }) => copyTo(event));
  };
  addEventListener('copy', copy);
  addEventListener('cut', copy);
  addEventListener('paste', (event) => {
    const text = event.clipboardData?.getData('text/plain');
    if (text && !isTyping(event.target)) withEditing(({ pasteText }) => pasteText(text));
  });
}
