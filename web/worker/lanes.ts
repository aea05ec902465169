import { currentHost } from '../state/document.ts';
import { firstPaint } from '../state/first-paint.ts';
import { Lane } from './lane.ts';

// Three workers, so that a long analysis or a large file never delays a keystroke or a dot.

/** The run and the explanations: every call is short. */
export const runLane = new Lane({ patienceMs: 15_000, host: currentHost });

/** Problems, tests and other reasoning about the open host. */
export const analysisLane = new Lane({ patienceMs: 60_000, host: currentHost, when: firstPaint.pass });

/** Files, links, layout and exports: the calls bring their own data. */
export const fileLane = new Lane({ patienceMs: 60_000 });
