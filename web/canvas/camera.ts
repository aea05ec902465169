import type { ReactFlowInstance, Viewport } from '@xyflow/react';
import { create } from 'zustand';
import { bounds, boxBetween, contains } from '../../src-core/layout/boxes.ts';
import type { Box } from '../../src-core/layout/route.ts';
import type { NodeId, Point } from '../../src-core/scenario/model.ts';
import { reducedMotion } from '../state/theme.ts';
import { isExplorable, useDrawing } from './drawing.ts';
import { usePicture } from './picture.ts';

export const MIN_ZOOM = 0.002;
export const MAX_ZOOM = 2.5;

/** Room taken by the toolbar above and the publish bar below. */
const INSETS = {
  get top(): number {
    const drawing = useDrawing.getState();
    const wraps = isExplorable(drawing) && useCamera.getState().width < 880;
    return 76 + 48 * (Number(wraps) + Number(drawing.lens !== undefined));
  },
  get bottom(): number {
    return useCamera.getState().width < 640 ? 124 : 96;
  },
  side: 36,
};
/** Below this, names are hard to read. */
export const READABLE_ZOOM = 0.45;

export type Camera = Viewport & { width: number; height: number };

export const useCamera = create<Camera>(() => ({
  x: 0,
  y: 0,
  zoom: 1,
  width: 0,
  height: 0,
}));

let flow: ReactFlowInstance | undefined;

export function attachCamera(instance: ReactFlowInstance): void {
  flow = instance;
  fit(0);
}

const glide = (duration: number): { duration: number } => ({ duration: reducedMotion.matches ? 0 : duration });

export function toWorld(client: Point): Point {
  return flow?.screenToFlowPosition(client) ?? client;
}

/** The part of the world that shows between the toolbar and the publish bar. */
export function visibleBox(): Box {
  const { x, y, zoom, width, height } = useCamera.getState();
  return {
    x: -x / zoom,
    y: (INSETS.top - y) / zoom,
    width: width / zoom,
    height: (height - INSETS.top - INSETS.bottom) / zoom,
  };
}

/** The part of the world that the whole canvas covers, and `margin` times its size more on each side. */
export function canvasBox(margin = 0, { x, y, zoom, width, height } = useCamera.getState()): Box {
  return {
    x: (-x - margin * width) / zoom,
    y: (-y - margin * height) / zoom,
    width: (width * (1 + 2 * margin)) / zoom,
    height: (height * (1 + 2 * margin)) / zoom,
  };
}

function zoomToFit(area: Box): number {
  const { width, height } = useCamera.getState();
  const across = (width - 2 * Math.min(INSETS.side, width / 30)) / area.width;
  return Math.max(MIN_ZOOM, Math.min(across, (height - INSETS.top - INSETS.bottom) / area.height));
}

export function centreOn(centre: Point, zoom: number, duration: number): void {
  const { width, height } = useCamera.getState();
  const x = Math.round(width / 2 - centre.x * zoom);
  const y = Math.round((INSETS.top + height - INSETS.bottom) / 2 - centre.y * zoom);
  moveCamera({ x, y, zoom }, duration);
}

export function moveCamera({ x, y, zoom }: Viewport, duration: number): void {
  void flow?.setViewport({ x, y, zoom }, glide(duration));
}

export function frame(area: Box, mostZoom: number, duration: number): void {
  const centre = { x: area.x + area.width / 2, y: area.y + area.height / 2 };
  centreOn(centre, Math.min(mostZoom, zoomToFit(area)), duration);
}

export function fit(duration = 250): void {
  const { routes, isPartial } = usePicture.getState();
  const bends = isPartial ? [] : [...routes.values()].flatMap(({ points }) => points.map((at) => boxBetween(at, at)));
  frame(bounds([...useDrawing.getState().boxes.values(), ...bends]), 1, duration);
}

/** Brings nodes into view at a readable size, unless they are there already. If they cannot all fit, the last one. */
export function reveal(nodes: Iterable<NodeId>): void {
  const ids = [...nodes];
  const { boxes, lens } = useDrawing.getState();
  if (lens && ids.some((id) => !boxes.has(id))) void lens.uncover(ids).then(() => bringIntoView(ids));
  else bringIntoView(ids);
}

function bringIntoView(ids: readonly NodeId[]): void {
  const { boxes } = useDrawing.getState();
  const found = ids.flatMap((id) => boxes.get(id) ?? []);
  if (found.length === 0) return;
  const whole = bounds(found);
  const area = zoomToFit(whole) < READABLE_ZOOM ? found.at(-1)! : whole;
  const { zoom } = useCamera.getState();
  if (!contains(visibleBox(), area) || zoom < READABLE_ZOOM) frame(area, Math.max(zoom, 0.9), 250);
}

export const zoomIn = (): void => void flow?.zoomIn(glide(120));
export const zoomOut = (): void => void flow?.zoomOut(glide(120));
