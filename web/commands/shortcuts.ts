import { tinykeys } from 'tinykeys';
import { isTyping } from './clipboard.ts';
import type { Command } from './command.ts';
import { COMMANDS } from './commands.ts';

function handler(command: Command, keys: string): (event: KeyboardEvent) => void {
  const worksWhileTyping = command.whileTyping ?? keys === '$mod+k';
  return (event) => {
    if (event.defaultPrevented || (isTyping(event.target) && !worksWhileTyping) || command.enabled?.() === false)
      return;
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
