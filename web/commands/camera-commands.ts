import type { Direction } from '../../src-core/graph/focus.ts';
import { fit, zoomIn, zoomOut } from '../canvas/camera.ts';
import { useDrawing } from '../canvas/drawing.ts';
import { reportError } from '../state/notices.ts';
import { onlySelectedNode, openDialog, useView } from '../state/view.ts';
import type { Command } from './command.ts';

const withLens = (use: (lens: typeof import('../canvas/explore/lens.ts')) => unknown) => (): void =>
  void import('../canvas/explore/lens.ts').then(use).catch(reportError);

const focusCommand = (direction: Direction, label: string, keys: string): Command => ({
  id: `focus-${direction}`,
  group: 'View',
  label,
  keys: [keys],
  enabled: () => onlySelectedNode(useView.getState()) !== undefined,
  run: withLens((lens) => lens.focusOnSelected(direction)),
});

export const CAMERA_COMMANDS: readonly Command[] = [
  { id: 'zoom-in', group: 'View', label: 'Zoom in', keys: ['Equal', 'Shift+Equal'], run: zoomIn },
  { id: 'zoom-out', group: 'View', label: 'Zoom out', keys: ['-'], run: zoomOut },
  { id: 'fit', group: 'View', label: 'Fit to view', keys: ['f'], run: () => fit() },
  focusCommand('upstream', 'Focus on what is upstream', 'u'),
  focusCommand('downstream', 'Focus on what is downstream', 'd'),
  focusCommand('both', 'Focus on both directions', 'Shift+f'),
  {
    id: 'focus-path',
    group: 'View',
    label: 'Focus on the message’s path',
    keys: ['m'],
    run: withLens((lens) => lens.focusOnPath()),
  },
  { id: 'fold', group: 'View', label: 'Fold fan-outs', keys: ['z'], run: withLens((lens) => lens.foldFans()) },
  {
    id: 'show-all',
    group: 'View',
    label: 'Show everything',
    keys: ['a'],
    enabled: () => useDrawing.getState().lens !== undefined,
    run: withLens((lens) => lens.showEverything()),
  },
  { id: 'bindings', group: 'View', label: 'Table of bindings', keys: ['Shift+b'], run: () => openDialog('bindings') },
];
