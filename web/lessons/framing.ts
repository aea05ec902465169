import { useEffect } from 'react';
import { bounds, grow } from '../../src-core/layout/boxes.ts';
import { fit, frame, useCamera } from '../canvas/camera.ts';
import { useScene } from '../state/scene.ts';
import { usePresenting } from './presenting.ts';

const PRESENTING_ZOOM = 1.7;
/** Room for the edges that run round the outermost nodes. */
const MARGIN = 24;

function showAll(): void {
  if (usePresenting.getState()) frame(grow(bounds(useScene.getState().boxes.values()), MARGIN), PRESENTING_ZOOM, 0);
  else fit(0);
}

/** Shows the whole canvas whenever `moment` changes, and whenever a pane that comes or goes changes its width. */
export function useFraming(moment?: unknown): void {
  const width = useCamera((camera) => camera.width);
  const presenting = usePresenting();
  useEffect(() => {
    const request = requestAnimationFrame(showAll);
    return () => cancelAnimationFrame(request);
  }, [moment, width, presenting]);
  // When the pane itself goes, the canvas is measured again only after the next frame's callbacks.
  useEffect(() => () => void requestAnimationFrame(() => requestAnimationFrame(showAll)), []);
}
