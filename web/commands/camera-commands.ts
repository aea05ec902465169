import { fit, zoomIn, zoomOut } from '../canvas/camera.ts';
import { openDialog } from '../state/view.ts';
import type { Command } from './command.ts';

export const CAMERA_COMMANDS: readonly Command[] = [
  { id: 'zoom-in', group: 'View', label: 'Zoom in', keys: ['Equal', 'Shift+Equal'], run: zoomIn },
  { id: 'zoom-out', group: 'View', label: 'Zoom out', keys: ['-'], run: zoomOut },
  { id: 'fit', group: 'View', label: 'Fit to view', keys: ['f'], run: () => fit() },
  { id: 'bindings', group: 'View', label: 'Table of bindings', keys: ['Shift+b'], run: () => openDialog('bindings') },
];
