import { analysisLane, fileLane } from '../worker/lanes.ts';

export const exporter = fileLane.service<typeof import('../worker/services/exports.ts')>('exports');
export const image = fileLane.service<typeof import('../worker/services/image.ts')>('image');
export const updates = fileLane.service<typeof import('../worker/services/updates.ts')>('updates');
export const refusals = analysisLane.service<typeof import('../worker/services/refusals.ts')>('refusals');
