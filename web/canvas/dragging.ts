import type { NodeId, Point } from '../../src-core/scenario/model.ts';
import { withEditing } from '../commands/with-editing.ts';
import { useView } from '../state/view.ts';
import { useDrawing } from './drawing.ts';
import { useDragged } from './picture.ts';

type Positions = ReadonlyMap<NodeId, Point>;

/** Selected nodes that are not in the page go along with those that are. */
function withSelection(positions: Positions): Positions {
  const { nodes } = useView.getState().selection;
  const { boxes } = useDrawing.getState();
  const [leader] = positions;
  if (!leader || !nodes.has(leader[0]) || nodes.size <= positions.size) return positions;
  const [to, from] = [leader[1], boxes.get(leader[0])!];
  const all = new Map<NodeId, Point>();
  for (const id of nodes) {
    const box = boxes.get(id);
    if (box) all.set(id, { x: box.x + to.x - from.x, y: box.y + to.y - from.y });
  }
  return all;
}

export function dragTo(positions: Positions): void {
  useDragged.setState({ dragged: withSelection(positions) });
}

/** Ends a drag, or makes a move by the arrow keys. */
export function dropAt(positions: Positions): void {
  const { lens } = useDrawing.getState();
  const moves = withSelection(positions);
  const by = useDragged.getState().dragged.size > 0 ? 'drag' : 'keys';
  if (lens) lens.move(moves);
  else withEditing(({ moveTo }) => moveTo(moves, by));
  if (by === 'drag') useDragged.setState({ dragged: new Map() });
}
