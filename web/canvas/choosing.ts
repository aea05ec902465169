import type { GraphEdge } from '../../src-core/graph/graph.ts';
import { parseNodeId, type NodeId } from '../../src-core/scenario/model.ts';
import { select, showTab, useView } from '../state/view.ts';
import { useDrawing } from './drawing.ts';

/** A pointer may slip by this many pixels during a click. */
export const CLICK_SLIP = 3;

type Modifiers = Pick<MouseEvent, 'shiftKey' | 'ctrlKey' | 'metaKey'>;

export const addsToSelection = ({ shiftKey, ctrlKey, metaKey }: Modifiers): boolean => shiftKey || ctrlKey || metaKey;

function unfoldsAny(ids: readonly NodeId[]): boolean {
  const { lens } = useDrawing.getState();
  const standIn = ids.find((id) => lens?.fans.has(id));
  if (standIn) lens!.unfold(standIn);
  return standIn !== undefined;
}

/** What follows a click on a node. */
export function showChosen(id: NodeId): void {
  if (unfoldsAny([id])) return;
  // Events keep to the chosen node, and with Why open, picking a queue asks why the message does or does not get there.
  const { tab } = useView.getState();
  if (tab !== 'events' && (tab !== 'why' || parseNodeId(id).kind !== 'queue')) showTab('inspect');
}

export function chooseEdge(edge: GraphEdge, modifiers: Modifiers): void {
  if (unfoldsAny([edge.to, edge.from])) return;
  const { nodes, edges } = useView.getState().selection;
  if (addsToSelection(modifiers)) select(nodes, [...edges, edge.id]);
  else select([], [edge.id]);
  showTab('inspect');
}
