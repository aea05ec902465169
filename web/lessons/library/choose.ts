import { flushSync } from 'react-dom';
import { reportError } from '../../state/notices.ts';
import { closeDialog } from '../../state/view.ts';

/** The dialog must be gone first, or it would take back the focus that the lesson takes. */
export function choose(open: () => void | Promise<void>): void {
  flushSync(closeDialog);
  void Promise.resolve(open()).catch(reportError);
}
