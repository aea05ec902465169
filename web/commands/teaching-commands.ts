import { openDialog } from '../state/view.ts';
import type { Command } from './command.ts';

export const TEACHING_COMMANDS: readonly Command[] = [
  { id: 'lessons', group: 'Learn', label: 'Lessons, practice and examples', run: () => openDialog('lessons') },
  { id: 'outline', group: 'View', label: 'Outline: the canvas as text', keys: ['o'], run: () => openDialog('outline') },
];
