// Pointing, clicking, selecting and dragging for what is only painted. React Flow sees to the nodes that are elements.
import { boxBetween } from '../../../src-core/layout/boxes.ts';
import type { NodeId, Point } from '../../../src-core/scenario/model.ts';
import { reportError } from '../../state/notices.ts';
import { point, select, useView } from '../../state/view.ts';
import { reveal, toWorld, useCamera } from '../camera.ts';
import { addsToSelection, chooseEdge, CLICK_SLIP, showChosen } from '../choosing.ts';
import { dragTo, dropAt } from '../dragging.ts';
import { useDrawing } from '../drawing.ts';
import { nodeIndex } from './in-view.ts';
import { painter } from './painter-client.ts';

/** How far from a node or an edge a click still means it, in the page's pixels. */
const REACH = 6;
/** Below this zoom nodes leave no room to pan by, so only a selected one is dragged. */
const GRAB_ZOOM = 0.15;
const SNAP = 4;

const clientOf = ({ clientX, clientY }: MouseEvent): Point => ({ x: clientX, y: clientY });
const isOnPane = ({ target }: Event): boolean => (target as Element).matches('.react-flow__pane');
const selected = (): ReadonlySet<NodeId> => useView.getState().selection.nodes;
const isFar = (a: Point, b: Point): boolean => Math.hypot(a.x - b.x, a.y - b.y) > CLICK_SLIP;

function nodeAt(event: MouseEvent): NodeId | undefined {
  return nodeIndex().at(toWorld(clientOf(event)), REACH / useCamera.getState().zoom);
}

function grabbedBy(event: PointerEvent): NodeId | undefined {
  const { zoom } = useCamera.getState();
  const at = toWorld(clientOf(event));
  if (zoom >= GRAB_ZOOM) return nodeIndex().at(at);
  const reach = REACH / zoom;
  const near = boxBetween({ x: at.x - reach, y: at.y - reach }, { x: at.x + reach, y: at.y + reach });
  return nodeIndex()
    .within(near)
    .find((id) => selected().has(id));
}

/** Calls `move` as the pointer moves, once it has gone further than a click may, and then `end`. */
function track(start: PointerEvent, move: (to: Point) => void, end: (at: Point) => void): void {
  const tracking = new AbortController();
  const options = { signal: tracking.signal, capture: true };
  let last: Point | undefined;
  const follow = (event: PointerEvent): void => {
    if (event.pointerId === start.pointerId && (last || isFar(clientOf(event), clientOf(start))))
      move((last = toWorld(clientOf(event))));
  };
  const finish = (): void => {
    tracking.abort();
    if (last) end(last);
  };
  addEventListener('pointermove', follow, options);
  addEventListener('pointerup', finish, options);
  addEventListener('pointercancel', finish, options);
}

function drag(id: NodeId, start: PointerEvent): void {
  const [box, from] = [useDrawing.getState().boxes.get(id)!, toWorld(clientOf(start))];
  const snap = (value: number): number => Math.round(value / SNAP) * SNAP;
  const moved = ({ x, y }: Point): Map<NodeId, Point> =>
    new Map([[id, { x: snap(box.x + x - from.x), y: snap(box.y + y - from.y) }]]);
  const move = (to: Point): void => {
    if (!selected().has(id)) select([id]);
    dragTo(moved(to));
  };
  track(start, move, (at) => dropAt(moved(at)));
}

function click(event: MouseEvent): void {
  const id = nodeAt(event);
  if (id) {
    event.stopPropagation();
    const others = addsToSelection(event) ? [...selected()] : [];
    select(others.includes(id) ? others.filter((other) => other !== id) : [...others, id]);
    return showChosen(id);
  }
  if (addsToSelection(event)) event.stopPropagation();
  painter.edgeAt(toWorld(clientOf(event)), REACH / useCamera.getState().zoom).then((found) => {
    const edge = found === undefined ? undefined : useDrawing.getState().graph.edges.get(found);
    if (edge) chooseEdge(edge, event);
  }, reportError);
}

/** Returns the way to stop. */
export function listenToGestures(frame: HTMLElement): () => void {
  const listening = new AbortController();
  const on = <Type extends keyof HTMLElementEventMap>(
    type: Type,
    listener: (event: HTMLElementEventMap[Type]) => void,
  ): void => frame.addEventListener(type, listener, { signal: listening.signal, capture: true });
  let pressedAt: Point = { x: 0, y: 0 };
  let isGrabbing = false;
  let hovered: NodeId | undefined;

  const hover = (id: NodeId | undefined): void => {
    if (id === hovered) return;
    hovered = id;
    frame.toggleAttribute('data-over-node', id !== undefined);
    point(id && { node: id });
  };
  on('pointermove', (event) => hover(isOnPane(event) && event.buttons === 0 ? nodeAt(event) : undefined));
  on('pointerleave', () => hover(undefined));
  on('wheel', () => hover(undefined));

  on('pointerdown', (event) => {
    pressedAt = clientOf(event);
    isGrabbing = false;
    if (event.button !== 0 || !event.isPrimary) return;
    const element = (event.target as Element).closest<HTMLElement>('.react-flow__node');
    // React Flow would let go of only those selected nodes that are in the page.
    if (element && !addsToSelection(event) && !selected().has(element.dataset.id as NodeId)) select([]);
    if (!isOnPane(event)) return;
    if (event.shiftKey) {
      const from = toWorld(pressedAt);
      const finish = (to: Point): number =>
        requestAnimationFrame(() => select(nodeIndex().within(boxBetween(from, to))));
      return track(event, () => {}, finish);
    }
    const id = grabbedBy(event);
    isGrabbing = id !== undefined;
    if (id) drag(id, event);
  });
  // These would start a pan.
  for (const type of ['pointerdown', 'mousedown', 'touchstart'] as const)
    on(type, (event) => isGrabbing && event.stopPropagation());

  on('click', (event) => {
    if (!isOnPane(event)) return;
    if (!isFar(pressedAt, clientOf(event))) click(event);
    else if (isGrabbing) event.stopPropagation();
  });
  on('dblclick', (event) => {
    const id = isOnPane(event) ? nodeAt(event) : undefined;
    if (id) reveal([id]);
  });
  return () => {
    hover(undefined);
    listening.abort();
  };
}
