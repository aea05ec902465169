import {
  ConnectionMode,
  ReactFlow,
  SelectionMode,
  type FinalConnectionState,
  type ReactFlowInstance,
} from '@xyflow/react';
import {
  useLayoutEffect,
  useRef,
  useState,
  type DragEvent,
  type MouseEvent as ReactMouseEvent,
  type ReactNode,
} from 'react';
import type { Port } from '../../src-core/scenario/edits/connections.ts';
import type { NodeId, NodeKind } from '../../src-core/scenario/model.ts';
import { withEditing } from '../commands/with-editing.ts';
import { DiffOverlay } from '../compare/DiffOverlay.tsx';
import { useDocument } from '../state/document.ts';
import { waitForFirstPaint } from '../state/first-paint.ts';
import { renameSelected, select } from '../state/view.ts';
import { onDemand } from '../ui/on-demand.tsx';
import { attachCamera, fit, MAX_ZOOM, MIN_ZOOM, toWorld, useCamera } from './camera.ts';
import { CLICK_SLIP, showChosen } from './choosing.ts';
import { isExplorable, useDrawing } from './drawing.ts';
import { Edges } from './Edges.tsx';
import { applyNodeChanges, useFlowNodes } from './flow-nodes.ts';
import { Grid } from './Grid.tsx';
import { MessageLayer } from './MessageLayer.tsx';
import { NodeCard, type FlowNode } from './NodeCard.tsx';
import { usePicture } from './picture.ts';
import { endSlide, slide, usePaintedCamera } from './sliding.ts';

const Minimap = onDemand(() => import('./explore/Minimap.tsx'));
const Signs = onDemand(() => import('./explore/Signs.tsx'));
const Overview = onDemand(() => import('./overview/Overview.tsx'));

export const NODE_KIND_TYPE = 'application/x-warren-node';

const NODE_TYPES = { card: NodeCard };
const PAN_BUTTONS = [0, 1];
const ADD_TO_SELECTION = ['Shift', 'Control', 'Meta'];
/** Below this, names take most of a node. */
const SMALL_ZOOM = 0.55;
/** Below this, lines are drawn heavier, or they would fade away. */
const FAR_ZOOM = 0.35;
const SNAP: [number, number] = [4, 4];

/** A connection may end anywhere on a node, not only on a handle. */
function finishConnection(
  event: MouseEvent | TouchEvent,
  { fromNode, fromHandle, toNode }: FinalConnectionState,
): void {
  if (!fromNode || !fromHandle) return;
  const { clientX: x, clientY: y } = 'changedTouches' in event ? event.changedTouches[0]! : event;
  const under = document.elementFromPoint(x, y);
  const target = (under?.closest<HTMLElement>('.react-flow__node')?.dataset.id ?? toNode?.id) as NodeId | undefined;
  const [start, port] = [fromNode.id as NodeId, fromHandle.id as Port];
  if (target && target !== start) withEditing(({ connect }) => connect(start, port, target));
  else if (!target && under?.closest('.react-flow'))
    withEditing(({ connectToNew }) => connectToNew(start, port, toWorld({ x, y })));
}

function showClicked(_event: ReactMouseEvent, { data: { node } }: FlowNode): void {
  showChosen(node.id);
}

function dropNode(event: DragEvent): void {
  const kind = event.dataTransfer.getData(NODE_KIND_TYPE);
  if (kind) withEditing(({ addAt }) => addAt(kind as NodeKind, toWorld({ x: event.clientX, y: event.clientY })));
}

export function Canvas(): ReactNode {
  const nodes = useFlowNodes();
  const [connecting, setConnecting] = useState(false);
  const shown = useDocument(({ opening, hostName }) => `${opening} ${hostName}`);
  const isPartial = usePicture((picture) => picture.isPartial);
  const hasMinimap = useDrawing(isExplorable);
  const isFar = usePaintedCamera(({ zoom }) => zoom < FAR_ZOOM);
  const isSmall = usePaintedCamera(({ zoom }) => zoom < SMALL_ZOOM);
  const frame = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    const element = frame.current!;
    const measure = (): void => useCamera.setState({ width: element.clientWidth, height: element.clientHeight });
    const observer = new ResizeObserver(measure);
    measure();
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    fit(0);
    if (usePicture.getState().isPartial) waitForFirstPaint();
  }, [shown]);

  return (
    <div
      ref={frame}
      className="absolute inset-0 overflow-hidden"
      data-small={isSmall || undefined}
      data-far={isFar || undefined}
      onDragOver={(event) => event.preventDefault()}
      onDrop={dropNode}
    >
      {isPartial && <Overview key={shown} frame={frame} />}
      <ReactFlow
        aria-label="Canvas"
        className={connecting ? 'connecting' : undefined}
        nodes={nodes}
        nodeTypes={NODE_TYPES}
        onInit={(instance) => attachCamera(instance as unknown as ReactFlowInstance)}
        onViewportChange={useCamera.setState}
        onMove={(event) => (event ? slide(frame.current!, event.type) : endSlide(frame.current!))}
        onMoveEnd={() => frame.current && endSlide(frame.current)}
        onNodesChange={applyNodeChanges}
        onNodeClick={showClicked}
        onNodeDoubleClick={renameSelected}
        onPaneClick={() => select([])}
        onConnectStart={() => setConnecting(true)}
        onConnectEnd={(event, state) => {
          setConnecting(false);
          finishConnection(event, state);
        }}
        connectionMode={ConnectionMode.Loose}
        connectOnClick={false}
        selectionMode={SelectionMode.Partial}
        multiSelectionKeyCode={ADD_TO_SELECTION}
        deleteKeyCode={null}
        panOnDrag={PAN_BUTTONS}
        paneDragThreshold={CLICK_SLIP}
        zoomOnDoubleClick={false}
        minZoom={MIN_ZOOM}
        maxZoom={MAX_ZOOM}
        snapToGrid
        snapGrid={SNAP}
      >
        <Grid isOpaque={!isPartial} />
        <Edges />
        {isFar && !isPartial && <Signs />}
        <DiffOverlay />
      </ReactFlow>
      <MessageLayer />
      {hasMinimap && <Minimap />}
    </div>
  );
}
