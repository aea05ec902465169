import { counted } from '../../../src-core/explain/sentence.ts';
import type { Rename } from '../../../src-core/scenario/edits/rename.ts';
import type { EarlierDesign } from '../../../src-core/scenario/model.ts';
import type { Collected } from '../../../src-core/simulation/earlier-designs.ts';
import type { Frame } from '../../../src-core/simulation/frame.ts';
import { totals } from '../../../src-core/simulation/panels/totals.ts';
import type { Moment } from '../../../src-core/simulation/playback.ts';
import { mirror } from '../mirror.ts';
import { run } from '../run.ts';

export const load = (seed: number, at: 'start' | 'end' | Moment, earlier: readonly EarlierDesign[]): Frame =>
  run.load(mirror.host, seed, at, earlier);
export const update = (renamed: Rename | undefined, isUndo: boolean): Frame => run.update(mirror.host, renamed, isUndo);
export const advance = (ms: number): Frame => run.advance(ms);
export const step = (): Frame => run.step();
export const seek = (tick: number): Frame => run.seek(tick);

export async function earlierDesigns(): Promise<Collected> {
  const { collectEarlier } = await import('../../../src-core/simulation/earlier-designs.ts');
  return collectEarlier(run.timeline, mirror.host);
}

/** What the restart that was just played kept and lost. */
export function restartReport(): string {
  const { log, broker } = run.timeline;
  let [messages, nodes] = [0, 0];
  for (let at = broker.now.events - 1; at >= log.first; at--) {
    const { kind, detail } = log.at(at);
    if (kind === 'restart') break;
    if (kind === 'lose' && (detail === 'restart' || detail === 'deleted')) messages++;
    if (kind === 'delete') nodes++;
  }
  const { ready, held, delayed } = totals(run);
  const gone = nodes > 0 ? ` and ${counted(nodes, 'queue or exchange', 'queues or exchanges')}` : '';
  const rule = messages > 0 ? ' A classic queue keeps only persistent messages, and only if it is durable.' : '';
  return `The restart kept ${counted(ready + held + delayed, 'message')}. It lost ${counted(messages, 'message')}${gone}.${rule}`;
}
