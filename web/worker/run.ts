import { Playback } from '../../src-core/simulation/playback.ts';

/** The run that the page shows. Only services on the run lane use it. */
export const run = new Playback();
