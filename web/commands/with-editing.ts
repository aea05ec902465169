import { create } from 'zustand';
import { reportError } from '../state/notices.ts';

type Editing = typeof import('./editing.ts');

/** The code that changes a drawing, which the first screen does without. */
export const useEditing = create<{ editing?: Editing }>(() => ({}));

export async function loadEditing(): Promise<Editing> {
  const editing = await import('./editing.ts');
  useEditing.setState({ editing });
  return editing;
}

/** Runs at once when the code is there, and otherwise in order as soon as it is. */
export function withEditing(act: (editing: Editing) => unknown): void {
  const { editing } = useEditing.getState();
  Promise.resolve(editing ? act(editing) : loadEditing().then(act)).catch(reportError);
}
