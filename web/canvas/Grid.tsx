import type { ReactNode } from 'react';
import { useCamera } from './camera.ts';

const SPACING = 24;

/** The dotted paper. It moves as one layer, so that panning repaints nothing. */
export function Grid(): ReactNode {
  const { x, y, zoom } = useCamera();
  if (zoom < 0.45) return null;
  const step = Math.round(SPACING * zoom * (zoom < 0.7 ? 2 : 1));
  return (
    <div
      className="absolute -inset-16 bg-[radial-gradient(circle,var(--color-edge)_1px,transparent_1.3px)] opacity-35 will-change-transform"
      style={{ backgroundSize: `${step}px ${step}px`, transform: `translate(${x % step}px, ${y % step}px)` }}
    />
  );
}
