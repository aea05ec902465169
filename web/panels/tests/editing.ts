import { create } from 'zustand';
import type { Message, Test } from '../../../src-core/scenario/model.ts';
import { edit, hostOf, useDocument } from '../../state/document.ts';
import { announce, reportError } from '../../state/notices.ts';
import { showTab } from '../../state/view.ts';
import { tests } from '../problems/analysis.ts';
import { shownHost } from '../problems/follow-findings.ts';
import { holdFocus } from '../problems/take-fix.ts';

export interface Editing {
  readonly test: Test;
  /** The document's test that it will replace. Undefined for a new one. */
  readonly was?: Test;
}

/** The test in the form. It outlives the panel, since a click on the canvas changes the tab. */
export const useEditing = create<{ editing: Editing | undefined }>(() => ({ editing: undefined }));

useDocument.subscribe((state, before) => {
  const { editing } = useEditing.getState();
  if (!editing) return;
  if (state.opening !== before.opening || state.hostName !== before.hostName)
    return useEditing.setState({ editing: undefined });
  // A rename or an undo can replace the test under the form, and saving should not then add a second one.
  const [now, earlier] = [hostOf(state).tests, hostOf(before).tests];
  const replacement = editing.was && now.length === earlier.length && now[earlier.indexOf(editing.was)];
  if (replacement && replacement !== editing.was) useEditing.setState({ editing: { ...editing, was: replacement } });
});

/** Opens the form on a test that the message goes where it goes now. */
export function pinMessage(message: Message): void {
  const test: Test = { ...message, name: '', expect: 'exactly', queues: [], ms: 0 };
  const shown = shownHost();
  tests.runOne(test, useDocument.getState().scenario.seed).then(({ queues }) => {
    if (shown !== shownHost()) return;
    useEditing.setState({ editing: { test: { ...test, queues: [...queues] } } });
    showTab('tests');
  }, reportError);
}

export const editTest = (test: Test): void => useEditing.setState({ editing: { test, was: test } });

export function changeTest(change: Partial<Test>): void {
  useEditing.setState(({ editing }) => ({ editing: editing && { ...editing, test: { ...editing.test, ...change } } }));
}

export function stopEditing(): void {
  holdFocus();
  useEditing.setState({ editing: undefined });
}

export function saveTest(): void {
  const { test, was } = useEditing.getState().editing!;
  edit(was ? 'change test' : 'add test', (host) => {
    const at = was ? host.tests.indexOf(was) : -1;
    return { ...host, tests: at < 0 ? [...host.tests, test] : host.tests.with(at, test) };
  });
  announce('Test saved.');
  stopEditing();
}

export function deleteTest(test: Test): void {
  holdFocus();
  edit('delete test', (host) => {
    const at = host.tests.indexOf(test);
    return at < 0 ? host : { ...host, tests: host.tests.toSpliced(at, 1) };
  });
  announce('Test deleted.');
}
