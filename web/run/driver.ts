import { earlierOf } from '../../src-core/scenario/earlier.ts';
import type { Step } from '../../src-core/scenario/model.ts';
import type { Frame } from '../../src-core/simulation/frame.ts';
import type { Moment } from '../../src-core/simulation/playback.ts';
import { currentHost, hostOf, useDocument } from '../state/document.ts';
import { notify, reportError } from '../state/notices.ts';
import { useRun } from '../state/run.ts';
import { playback } from '../worker/client.ts';
import { hostsDiffer } from '../worker/host-patch.ts';
import { WorkerStopped } from '../worker/lane.ts';
import { runLane } from '../worker/lanes.ts';
import { animate, animationTime, isAnimating, moveAnimation, STAGE_MS } from './animation.ts';
import { notedMoment, noteMoment } from './resume.ts';

/** A tab that was hidden does not make up the time it missed. */
const LONGEST_FRAME_MS = 100;
/** Past this, dots would be too quick to see, so only the run's clock goes faster. */
const FASTEST_DOTS = 4;
/** A longer chain of moves, such as a burst through one prefetch slot, is hurried to fit in this time. */
const LONGEST_CHAIN_MS = 10 * STAGE_MS;

let unanswered = 0;
let lastRequest: Promise<void> = Promise.resolve();
let holdUntil = 0;
let lastLanding = 0;
let hurry = 1;
let hurriedUntil = 0;
/** Run time that has passed and is not yet played. */
let owed = 0;
let previousFrameAt: number | undefined;

/** Shows the frame that a call to the worker brings. */
export function showFrame(request: Promise<Frame>, jump = false): Promise<void> {
  unanswered++;
  lastRequest = request
    .then((frame) => take(frame, jump))
    .catch((error: unknown) => {
      if (error instanceof WorkerStopped) return;
      useRun.setState({ playing: false });
      reportError(error);
    })
    .finally(() => unanswered--);
  return lastRequest;
}

/** Resolves when the run store has caught up with the worker. */
export async function settled(): Promise<void> {
  if (unanswered > 0) await lastRequest.then(settled);
}

function take(frame: Frame, jump: boolean): void {
  const before = useRun.getState();
  const { time, tick, firstTick, lastTick, stepsPlayed, events, pending, steady, alarm } = frame;
  // When timers fire faster than dots travel, counts follow the clock. Held back, they would show impossible states.
  const outrunsDots = before.playing && stepsPlayed === before.stepsPlayed && animationTime() < lastLanding;
  const landsAt = animate(outrunsDots ? { ...frame, effects: [] } : frame, jump || stepsPlayed < before.stepsPlayed);
  lastLanding = jump ? landsAt : Math.max(lastLanding, landsAt);
  const needed = (landsAt - animationTime()) / LONGEST_CHAIN_MS;
  if (jump || (!steady && needed > hurry)) [hurry, hurriedUntil] = [Math.max(1, needed), landsAt];
  if (jump) holdUntil = animationTime();
  else if (stepsPlayed > before.stepsPlayed && !steady) {
    // The clock waits for a step's dots, except that publishes at one instant follow each other closely.
    holdUntil = isFollowedByPublish(currentHost().steps, stepsPlayed)
      ? Math.min(landsAt, animationTime() + STAGE_MS / 2)
      : landsAt;
  }
  useRun.setState({
    time,
    tick,
    firstTick,
    lastTick,
    stepsPlayed,
    events,
    pending,
    steady,
    alarm,
    revision: before.revision + 1,
  });
  wake();
}

function isFollowedByPublish(steps: readonly Step[], played: number): boolean {
  let seen = 0;
  return steps[steps.findIndex((step) => step.do !== 'wait' && ++seen === played) + 1]?.do === 'publish';
}

function wake(): void {
  if (previousFrameAt !== undefined) return;
  previousFrameAt = performance.now();
  requestAnimationFrame(onFrame);
}

function onFrame(at: number): void {
  const elapsed = Math.max(0, Math.min(at - previousFrameAt!, LONGEST_FRAME_MS));
  const { playing, pending, speed } = useRun.getState();
  const isHeld = animationTime() < holdUntil;
  if (animationTime() >= hurriedUntil) hurry = 1;
  moveAnimation(elapsed * hurry * (isHeld ? speed : Math.min(speed, FASTEST_DOTS)));
  if (playing && pending && !isHeld) {
    owed = Math.min(owed + elapsed * speed, LONGEST_FRAME_MS * speed);
    if (unanswered === 0) {
      void showFrame(playback.advance(Math.floor(owed)));
      owed %= 1;
    }
  }
  previousFrameAt = (playing && pending) || isAnimating() ? at : undefined;
  if (previousFrameAt !== undefined) requestAnimationFrame(onFrame);
}

export function loadRun(at: 'start' | 'end' | Moment, playing: boolean): Promise<void> {
  useRun.setState({ playing, pending: false });
  const { scenario } = useDocument.getState();
  return showFrame(playback.load(scenario.seed, at, earlierOf(scenario, currentHost())), true);
}

/** Keeps the worker's run in step with the document, and moves its clock. */
export function driveRun(): void {
  useRun.subscribe(({ playing }) => playing && wake());
  addEventListener('pagehide', noteMoment);
  useDocument.subscribe((state, before) => {
    const { time, stepsPlayed, playing } = useRun.getState();
    const left = before.opening === 0 && state.startAt === 'end' && notedMoment();
    if (left) {
      useRun.setState({ speed: left.speed });
      void loadRun(left, left.playing);
    } else if (state.opening !== before.opening || state.hostName !== before.hostName)
      void loadRun(state.startAt, true);
    else if (state.scenario.seed !== before.scenario.seed) void loadRun({ time, stepsPlayed }, playing);
    else if (hostsDiffer(hostOf(before), hostOf(state)))
      void showFrame(playback.update(state.lastEdit.renamed, state.future.length > before.future.length));
  });

  let restartedAt = -Infinity;
  runLane.onStopped = ({ message }) => {
    const restart = (): void => void loadRun('end', false);
    const keepsFailing = performance.now() - restartedAt < 30_000;
    restartedAt = performance.now();
    useRun.setState({ playing: false });
    if (keepsFailing)
      return notify({
        id: 'worker',
        tone: 'error',
        text: `${message} Your document is safe.`,
        action: { label: 'Start it again', run: restart },
      });
    notify({
      id: 'worker',
      tone: 'warning',
      text: `${message} It was started again and the run is paused. Your document is safe.`,
    });
    restart();
  };
}
