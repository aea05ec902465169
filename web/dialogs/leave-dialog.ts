import { flushSync } from 'react-dom';
import { reportError } from '../state/notices.ts';
import { closeDialog } from '../state/view.ts';

/** The dialog must be gone first, or it would take back the focus that `then` gives. */
export function leaveDialog(then: () => void | Promise<void>): void {
  flushSync(closeDialog);
  void Promise.resolve(then()).catch(reportError);
}
