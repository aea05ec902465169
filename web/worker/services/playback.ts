import type { Rename } from '../../../src-core/scenario/edits/rename.ts';
import type { Frame } from '../../../src-core/simulation/frame.ts';
import { mirror } from '../mirror.ts';
import { run } from '../run.ts';

export const load = (seed: number, at: 'start' | 'end'): Frame => run.load(mirror.host, seed, at);
export const update = (renamed: Rename | undefined): Frame => run.update(mirror.host, renamed);
export const advance = (ms: number): Frame => run.advance(ms);
export const step = (): Frame => run.step();
export const seek = (tick: number): Frame => run.seek(tick);
