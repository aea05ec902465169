export { KeyPrompt } from '../canvas/KeyPrompt.tsx';
export { copyTo, duplicate, pasteText, selectionAsText } from './clipboard.ts';
export { connect, connectToNew } from './connecting.ts';
export { addAt, addInView, deleteSelection, moveTo, tidy } from './drawing.ts';
