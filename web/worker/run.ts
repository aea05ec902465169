import { Playback } from '../../src-core/simulation/playback.ts';
import { present } from './present-router.ts';

/** The run that the page shows. Only services on the run lane use it. */
export const run = new Playback();

present.router = () => run.router;
