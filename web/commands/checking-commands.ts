import { compareWithOpened, stopComparing, useComparison } from '../compare/comparison.ts';
import { useDraft } from '../state/draft.ts';
import { reportError } from '../state/notices.ts';
import { openDialog } from '../state/view.ts';
import type { Command } from './command.ts';

function pinDraft(): void {
  import('../panels/tests/editing.ts').then(({ pinMessage }) => pinMessage(useDraft.getState().message), reportError);
}

export const CHECKING_COMMANDS: readonly Command[] = [
  { id: 'pin-test', group: 'Run', label: 'Pin the message as a test', run: pinDraft },
  { id: 'compare', group: 'Document', label: 'Compare routing with a file or link', run: () => openDialog('compare') },
  { id: 'compare-opened', group: 'Document', label: 'Compare with the document as opened', run: compareWithOpened },
  {
    id: 'stop-comparing',
    group: 'Document',
    label: 'Stop comparing',
    enabled: () => useComparison.getState().baseline !== undefined,
    run: stopComparing,
  },
];
