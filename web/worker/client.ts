import { whenInUse } from '../state/first-use.ts';
import { fileLane, runLane } from './lanes.ts';

export const playback = runLane.service<typeof import('./services/playback.ts')>('playback', whenInUse);
export const routing = runLane.service<typeof import('./services/routing.ts')>('routing');
export const files = fileLane.service<typeof import('./services/files.ts')>('files');
export const layout = fileLane.service<typeof import('./services/layout.ts')>('layout');
