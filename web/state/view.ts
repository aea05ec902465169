import { create } from 'zustand';
import type { NodeId } from '../../src-core/scenario/model.ts';
import type { DialogName } from '../dialogs/names.ts';
import type { TabName } from '../panels/tabs.ts';

export interface Selection {
  readonly nodes: ReadonlySet<NodeId>;
  readonly edges: ReadonlySet<string>;
}

/** What the pointer is on, in the canvas or in a panel. Both highlight it. */
export interface Pointed {
  readonly edge?: string;
  /** With `edge`, one of its bindings. */
  readonly binding?: number | undefined;
  readonly node?: NodeId;
}

interface ViewState {
  readonly selection: Selection;
  readonly pointed: Pointed | undefined;
  readonly tab: TabName;
  readonly dialog: DialogName | undefined;
  /** The binding whose key is being asked for on the canvas. */
  readonly prompt: number | undefined;
  /** Set to move the focus to the inspector's first field, which clears it. */
  readonly wantsName: boolean;
}

export const NOTHING: Selection = { nodes: new Set(), edges: new Set() };

export const useView = create<ViewState>(() => ({
  selection: NOTHING,
  pointed: undefined,
  tab: 'why',
  dialog: undefined,
  prompt: undefined,
  wantsName: false,
}));

export function select(nodes: Iterable<NodeId>, edges: Iterable<string> = []): void {
  useView.setState({ selection: { nodes: new Set(nodes), edges: new Set(edges) } });
}

export function onlySelectedNode({ selection }: Pick<ViewState, 'selection'>): NodeId | undefined {
  return selection.nodes.size === 1 && selection.edges.size === 0 ? [...selection.nodes][0] : undefined;
}

export const point = (pointed: Pointed | undefined): void => useView.setState({ pointed });
export const showTab = (tab: TabName): void => useView.setState({ tab });
export const renameSelected = (): void => useView.setState({ tab: 'inspect', wantsName: true });
export const openDialog = (dialog: DialogName): void => useView.setState({ dialog });
export const closeDialog = (): void => useView.setState({ dialog: undefined });

/** Event handlers that point at something for as long as the pointer or the focus is on an element. */
export function pointsAt(
  target: Pointed,
): Record<'onPointerEnter' | 'onPointerLeave' | 'onFocus' | 'onBlur', () => void> {
  const enter = (): void => point(target);
  const leave = (): void => point(undefined);
  return { onPointerEnter: enter, onPointerLeave: leave, onFocus: enter, onBlur: leave };
}
