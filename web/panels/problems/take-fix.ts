import { applyFix } from '../../../src-core/analysis/apply-fix.ts';
import type { Fix } from '../../../src-core/analysis/fix.ts';
import { plainText } from '../../../src-core/explain/sentence.ts';
import { currentHost, edit, undo, useDocument } from '../../state/document.ts';
import { dismiss, notify, reportError } from '../../state/notices.ts';
import { hostsDiffer } from '../../worker/host-patch.ts';
import { shownHost } from './follow-findings.ts';

const NOTICE = 'fix';

/** What is on the screen may be an edit behind, so the fix is asked for again until it is of the very host it changes. */
async function applyFresh(ask: () => Promise<Fix | undefined>): Promise<void> {
  const [shown, host] = [shownHost(), currentHost()];
  const fix = await ask();
  if (shown !== shownHost()) return;
  if (hostsDiffer(host, currentHost())) return applyFresh(ask);
  if (!fix)
    return notify({ id: NOTICE, tone: 'info', text: 'The document has changed, and that fix no longer applies.' });

  edit('fix', (now) => applyFix(now, fix));
  notify({ id: NOTICE, tone: 'info', text: `Done: ${plainText(fix.label)}.`, action: { label: 'Undo it', run: undo } });
  // After any other change, the notice's button would undo that one instead.
  const stop = useDocument.subscribe(() => {
    stop();
    dismiss(NOTICE);
  });
}

/** The button that was pressed is about to go, so the focus stays in the panel. */
export function holdFocus(): void {
  document.getElementById('panel')?.focus({ preventScroll: true });
}

export function takeFix(ask: () => Promise<Fix | undefined>): void {
  holdFocus();
  applyFresh(ask).catch(reportError);
}
