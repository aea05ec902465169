import { togglePresenting } from '../lessons/presenting.ts';
import { reportError } from '../state/notices.ts';
import { openDialog } from '../state/view.ts';
import type { Command } from './command.ts';

export const TEACHING_COMMANDS: readonly Command[] = [
  { id: 'lessons', group: 'Learn', label: 'Lessons, practice and examples', run: () => openDialog('lessons') },
  {
    id: 'write-lesson',
    group: 'Learn',
    label: 'Write a lesson',
    run: () => void import('../lessons/open-lesson.ts').then(({ writeLesson }) => writeLesson(), reportError),
  },
  { id: 'present', group: 'Learn', label: 'Present', keys: ['Shift+p'], run: togglePresenting },
  { id: 'outline', group: 'View', label: 'Outline: the canvas as text', keys: ['o'], run: () => openDialog('outline') },
];
