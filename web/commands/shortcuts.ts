import { tinykeys } from 'tinykeys';
import { useView } from '../state/view.ts';
import { readPreference, writePreference } from '../storage/preferences.ts';
import { isTyping } from './clipboard.ts';
import type { Command } from './command.ts';
import { COMMANDS } from './commands.ts';

/** Speech input can set off shortcuts that are a single character, so they can be turned off. */
export const usesCharacterKeys = (): boolean => readPreference('character keys') !== 'off';
export const setUsesCharacterKeys = (on: boolean): void =>
  void writePreference('character keys', on ? undefined : 'off');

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
