import type { NodeKind } from '../../src-core/scenario/model.ts';
import { publishDraft, playStep, resetRun, stepRun, togglePlaying, replay } from '../run/actions.ts';
import { redo, undo, useDocument } from '../state/document.ts';
import { reportError } from '../state/notices.ts';
import { useScene } from '../state/scene.ts';
import { toggleTheme } from '../state/theme.ts';
import { onlySelectedNode, openDialog, renameSelected, select, showTab, useView } from '../state/view.ts';
import { openBlank, openExample } from '../storage/open.ts';
import { saveAsFile } from '../storage/save-file.ts';
import { CAMERA_COMMANDS } from './camera-commands.ts';
import { CHECKING_COMMANDS } from './checking-commands.ts';

import type { Command } from './command.ts';

import { TEACHING_COMMANDS } from './teaching-commands.ts';
import { withEditing } from './with-editing.ts';

export const ADDABLE: readonly { kind: NodeKind; title: string }[] = [
  { kind: 'producer', title: 'Producer' },
  { kind: 'exchange', title: 'Exchange' },
  { kind: 'queue', title: 'Queue' },
  { kind: 'consumer', title: 'Consumer' },
  { kind: 'note', title: 'Note' },
];

export const FILE_INPUT_ID = 'open-file';
export const ROUTING_KEY_ID = 'routing-key';

const hasNodes = (): boolean => useView.getState().selection.nodes.size > 0;
const hasOneNode = (): boolean => onlySelectedNode(useView.getState()) !== undefined;

/** Buttons, the palette, the keys and the shortcut sheet all come from this list. */
export const COMMANDS: readonly Command[] = [
  ...ADDABLE.map(({ kind }): Command => ({
    id: `add-${kind}`,
    group: 'Draw',
    label: `Add ${kind}`,
    keys: [kind[0]!],
    run: () => withEditing(({ addInView }) => addInView(kind)),
  })),
  {
    id: 'connect',
    group: 'Draw',
    label: 'Bind or connect to…',
    keys: ['b'],
    enabled: hasOneNode,
    run: () => openDialog('connect'),
  },
  { id: 'rename', group: 'Draw', label: 'Rename', keys: ['F2'], enabled: hasOneNode, run: renameSelected },
  { id: 'tidy', group: 'Draw', label: 'Tidy', keys: ['t'], run: () => withEditing(({ tidy }) => tidy()) },

  {
    id: 'undo',
    group: 'Edit',
    label: 'Undo',
    keys: ['$mod+z'],
    enabled: () => useDocument.getState().past.length > 0,
    run: undo,
  },
  {
    id: 'redo',
    group: 'Edit',
    label: 'Redo',
    keys: ['$mod+Shift+z', '$mod+y'],
    enabled: () => useDocument.getState().future.length > 0,
    run: redo,
  },
  {
    id: 'copy',
    group: 'Edit',
    label: 'Copy',
    keys: ['$mod+c'],
    native: true,
    enabled: hasNodes,
    run: () => withEditing(({ selectionAsText }) => navigator.clipboard.writeText(selectionAsText())),
  },
  {
    id: 'paste',
    group: 'Edit',
    label: 'Paste nodes, definitions or a link',
    keys: ['$mod+v'],
    native: true,
    run: () => withEditing(async ({ pasteText }) => pasteText(await navigator.clipboard.readText())),
  },
  {
    id: 'duplicate',
    group: 'Edit',
    label: 'Duplicate',
    keys: ['$mod+d'],
    enabled: hasNodes,
    run: () => withEditing(({ duplicate }) => duplicate()),
  },
  {
    id: 'delete',
    group: 'Edit',
    label: 'Delete',
    keys: ['Delete', 'Backspace'],
    enabled: () => hasNodes() || useView.getState().selection.edges.size > 0,
    run: () => withEditing(({ deleteSelection }) => deleteSelection()),
  },
  {
    id: 'select-all',
    group: 'Edit',
    label: 'Select all',
    keys: ['$mod+a'],
    run: () => select(useScene.getState().graph.nodes.keys()),
  },
  { id: 'select-none', group: 'Edit', label: 'Select nothing', keys: ['Escape'], run: () => select([]) },

  { id: 'publish', group: 'Run', label: 'Publish', keys: ['$mod+Enter'], whileTyping: true, run: publishDraft },
  {
    id: 'type-key',
    group: 'Run',
    label: 'Type a routing key',
    keys: ['k'],
    run: () => document.querySelector<HTMLInputElement>(`#${ROUTING_KEY_ID}`)?.select(),
  },
  { id: 'play', group: 'Run', label: 'Play or pause', keys: ['r'], run: togglePlaying },
  { id: 'step', group: 'Run', label: 'Step', keys: ['.'], run: stepRun },
  { id: 'replay', group: 'Run', label: 'Replay from the start', keys: ['Shift+r'], run: replay },
  { id: 'restart', group: 'Run', label: 'Restart broker', run: () => playStep({ do: 'restart' }) },
  { id: 'reset', group: 'Run', label: 'Reset: forget all messages', run: resetRun },

  {
    id: 'palette',
    group: 'View',
    label: 'Find or do anything',
    keys: ['$mod+k', '/'],
    run: () => openDialog('palette'),
  },
  { id: 'why', group: 'View', label: 'Show Why', keys: ['w'], run: () => showTab('why') },
  { id: 'inspect', group: 'View', label: 'Show Inspect', keys: ['i'], run: () => showTab('inspect') },
  { id: 'theme', group: 'View', label: 'Switch between light and dark', run: toggleTheme },
  {
    id: 'shortcuts',
    group: 'View',
    label: 'Keyboard shortcuts',
    keys: ['?', 'Shift+?'],
    run: () => openDialog('shortcuts'),
  },

  { id: 'new', group: 'Document', label: 'New document', run: openBlank },
  { id: 'documents', group: 'Document', label: 'Your documents', run: () => openDialog('documents') },
  {
    id: 'open',
    group: 'Document',
    label: 'Open a file',
    keys: ['$mod+o'],
    whileTyping: true,
    run: () => document.getElementById(FILE_INPUT_ID)?.click(),
  },
  {
    id: 'save',
    group: 'Document',
    label: 'Save as a file',
    keys: ['$mod+s'],
    whileTyping: true,
    run: () => void saveAsFile().catch(reportError),
  },
  { id: 'share', group: 'Document', label: 'Share', run: () => openDialog('share') },
  { id: 'export', group: 'Document', label: 'Export', run: () => openDialog('export') },
  { id: 'import', group: 'Document', label: 'Update from a newer definitions file', run: () => openDialog('import') },
  { id: 'policies', group: 'Document', label: 'Edit policies', run: () => openDialog('policies') },
  { id: 'example', group: 'Document', label: 'Open the City alerts example', run: openExample },

  ...CAMERA_COMMANDS,
  ...CHECKING_COMMANDS,
  ...TEACHING_COMMANDS,
];

export function commandOf(id: string): Command {
  return COMMANDS.find((command) => command.id === id)!;
}

export function runCommand(id: string): void {
  commandOf(id).run();
}
