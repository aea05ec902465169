import { Pause, Play, Power, RotateCcw, StepForward, TriangleAlert } from 'lucide-react';
import { useSyncExternalStore, type CSSProperties, type ReactNode } from 'react';
import { usePicture } from '../canvas/picture.ts';
import { CommandButton } from '../commands/CommandButton.tsx';
import { clockText, SPEEDS, useRun } from '../state/run.ts';
import { seek } from './actions.ts';

export function RunBar(): ReactNode {
  const playing = useRun((run) => run.playing);
  const isHeldUp = useRun((run) => !run.playing && run.pending);
  const speed = useRun((run) => run.speed);
  const alarm = useRun((run) => run.alarm);
  return (
    <section aria-label="Run" className="border-t bg-surface">
      {alarm && (
        <p role="alert" className="flex items-center gap-2 border-b bg-warn-soft px-4 py-1.5 text-warn">
          <TriangleAlert size={15} className="shrink-0" /> {alarm}
        </p>
      )}
      <div className="flex h-12 items-center gap-1.5 px-2 sm:px-4">
        <CommandButton
          id="play"
          className={isHeldUp ? 'button-primary sm:w-22' : 'button sm:w-22'}
          icon={playing ? Pause : Play}
        >
          <span className="max-sm:sr-only">{playing ? 'Pause' : 'Play'}</span>
        </CommandButton>
        <CommandButton id="step" className="button" icon={StepForward}>
          <span className="max-sm:sr-only">Step</span>
        </CommandButton>
        <CommandButton id="replay" icon={RotateCcw} className="button-quiet max-sm:hidden" />
        <Timeline />
        <select
          aria-label="Speed"
          className="input w-20 shrink-0 pl-2"
          value={speed}
          onChange={(event) => useRun.setState({ speed: Number(event.target.value) })}
        >
          {SPEEDS.map((each) => (
            <option key={each} value={each}>
              {each}×
            </option>
          ))}
        </select>
        <CommandButton id="restart" icon={Power}>
          <span className="max-xl:sr-only">Restart broker</span>
        </CommandButton>
        <CommandButton id="reset">Reset</CommandButton>
      </div>
    </section>
  );
}

/** Redrawing the timeline has the browser go over every node in the page, which costs more than moving the dots. */
function followAtReadingPace(redraw: () => void): () => void {
  let drawnAt = 0;
  return useRun.subscribe(({ playing, pending }) => {
    const pauseMs = Math.max(100, 1.5 * usePicture.getState().nodes.length);
    if (playing && pending && performance.now() - drawnAt < pauseMs) return;
    drawnAt = performance.now();
    redraw();
  });
}

function Timeline(): ReactNode {
  const run = useSyncExternalStore(followAtReadingPace, useRun.getState);
  const { firstTick: first, lastTick: last } = run;
  const [time, tick, isResting] = [clockText(run.time), run.seeking ?? run.tick, run.playing && !run.pending];
  return (
    <>
      <span
        role="timer"
        aria-label="Run time"
        title={isResting ? 'The clock rests until something is due.' : undefined}
        className="px-1 font-mono text-xs text-muted max-sm:hidden"
      >
        {time}
      </span>
      <input
        type="range"
        aria-label="Timeline"
        aria-valuetext={`${time}, moment ${tick} of ${last}`}
        className="timeline"
        style={{ '--played': `${last > first ? (100 * (tick - first)) / (last - first) : 0}%` } as CSSProperties}
        min={first}
        max={last}
        value={tick}
        disabled={last === first}
        onChange={(event) => seek(event.target.valueAsNumber)}
      />
    </>
  );
}
