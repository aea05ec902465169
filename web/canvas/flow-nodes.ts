import type { NodeChangeset } from '@xyflow/react';
import { useMemo } from 'react';
import { useShallow } from 'zustand/shallow';
import type { GraphNode } from '../../src-core/graph/graph.ts';
import type { Box } from '../../src-core/layout/route.ts';
import type { NodeId, Point } from '../../src-core/scenario/model.ts';
import { moveTo } from '../commands/drawing.ts';
import { useShownStates } from '../run/shown-states.ts';
import { useView } from '../state/view.ts';
import { accessibleName } from './node-text.ts';
import type { FlowNode } from './NodeCard.tsx';
import { useDragged, usePicture } from './picture.ts';

const lastMade = new WeakMap<Box, FlowNode>();

/** React Flow redraws a node whose object is new, so an unchanged node keeps its object. */
function toFlowNode(node: GraphNode, box: Box, selected: boolean, ariaLabel: string): FlowNode {
  const last = lastMade.get(box);
  const data = last?.id === node.id && last.data.node.item === node.item ? last.data : { node };
  if (last?.data === data && last.selected === selected && last.ariaLabel === ariaLabel) return last;
  const { x, y, width, height } = box;
  const made: FlowNode = {
    id: node.id,
    type: 'card',
    data,
    position: { x, y },
    width,
    height,
    measured: { width, height },
    selected,
    ariaLabel,
  };
  lastMade.set(box, made);
  return made;
}

export function useFlowNodes(): FlowNode[] {
  const nodes = usePicture((picture) => picture.nodes);
  const boxes = usePicture((picture) => picture.boxes);
  const selected = useView(({ selection }) => selection.nodes);
  const names = useShownStates(
    useShallow(({ states }) => nodes.map((node) => accessibleName(node, states.get(node.id)))),
  );
  return useMemo(
    () => nodes.map((node, at) => toFlowNode(node, boxes.get(node.id)!, selected.has(node.id), names[at]!)),
    [nodes, boxes, selected, names],
  );
}

export function applyNodeChanges(changes: NodeChangeset<FlowNode>): void {
  const selections = changes.getByType('select');
  if (selections.length > 0) {
    const nodes = new Set(useView.getState().selection.nodes);
    for (const { id, selected } of selections) {
      if (selected) nodes.add(id as NodeId);
      else nodes.delete(id as NodeId);
    }
    useView.setState({ selection: { nodes, edges: new Set() } });
  }

  const moves = changes.getByType('position');
  if (moves.length === 0) return;
  const positions = new Map(
    moves.flatMap(({ id, position }): [NodeId, Point][] => (position ? [[id as NodeId, position]] : [])),
  );
  if (moves.some(({ dragging }) => dragging)) return useDragged.setState({ dragged: positions });
  moveTo(positions, useDragged.getState().dragged.size > 0 ? 'drag' : 'keys');
  useDragged.setState({ dragged: new Map() });
}
