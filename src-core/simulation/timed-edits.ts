import { wholeDesigns } from '../scenario/earlier-file.ts';
import type { Design, EarlierDesign } from '../scenario/model.ts';
import type { Counters } from './broker.ts';
import { sharedDesign } from './changes.ts';
import { Cast, type Setup } from './setup.ts';

/** A change to the design during a run. `tick` is dropped once the steps before it change, and the time places it. */
export interface Edit {
  readonly setup: Setup;
  readonly before: Setup;
  readonly time: number;
  readonly stepsPlayed: number;
  readonly tick: number | undefined;
}

/** Whether an edit comes before the next task and the next step. Its tick places it among the tasks of its instant. */
export function isDue({ time, stepsPlayed, tick }: Edit, now: Counters, taskTime: number, stepTime: number): boolean {
  const isBeforeStep = time < stepTime || (time === stepTime && stepsPlayed <= now.stepsPlayed);
  return isBeforeStep && (time < taskTime || (time === taskTime && tick === now.tick));
}

/** What a run starts on, and the edits that lead from there to the document's design. */
export interface Plan {
  readonly cast: Cast;
  readonly first: Setup;
  readonly edits: readonly Edit[];
}

export function planEdits(last: Design, earlier: readonly EarlierDesign[]): Plan {
  const cast = new Cast();
  const [start, ...later] = [...wholeDesigns(last, earlier), last];
  const first = cast.setup(start);
  let setup = first;
  const edits = earlier.map(({ until: { ms, steps, tick } }, at) => {
    const before = setup;
    setup = cast.setup(sharedDesign(before.design, later[at]!), before);
    return { setup, before, time: ms, stepsPlayed: steps, tick };
  });
  return { cast, first, edits };
}
