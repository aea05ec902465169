import { openDialog } from '../state/view.ts';
import type { Command } from './command.ts';

export const CHECKING_COMMANDS: readonly Command[] = [
  { id: 'compare', group: 'Document', label: 'Compare routing with a file or link', run: () => openDialog('compare') },
];
