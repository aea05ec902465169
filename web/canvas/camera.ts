import type { ReactFlowInstance, Viewport } from '@xyflow/react';
import { create } from 'zustand';
import { bounds, boxBetween } from '../../src-core/layout/boxes.ts';
import type { Box } from '../../src-core/layout/route.ts';
import type { NodeId, Point } from '../../src-core/scenario/model.ts';
import { useScene } from '../state/scene.ts';
import { reducedMotion } from '../state/theme.ts';
import { usePicture } from './picture.ts';

export const MIN_ZOOM = 0.005;
export const MAX_ZOOM = 2.5;

/** Room taken by the toolbar above and the publish bar below. */
const INSETS = { top: 76, bottom: 96, side: 36 };

export const useCamera = create<Viewport & { width: number; height: number }>(() => ({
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

function frame(area: Box, mostZoom: number, duration: number): void {
  const { width, height } = useCamera.getState();
  const room = { width: width - 2 * Math.min(INSETS.side, width / 30), height: height - INSETS.top - INSETS.bottom };
  const zoom = Math.max(MIN_ZOOM, Math.min(mostZoom, room.width / area.width, room.height / area.height));
  const x = Math.round(width / 2 - (area.x + area.width / 2) * zoom);
  const y = Math.round(INSETS.top + room.height / 2 - (area.y + area.height / 2) * zoom);
  void flow?.setViewport({ x, y, zoom }, glide(duration));
}

export function fit(duration = 250): void {
  const bends = [...usePicture.getState().routes.values()].flatMap(({ points }) =>
    points.map((point) => boxBetween(point, point)),
  );
  frame(bounds([...useScene.getState().boxes.values(), ...bends]), 1, duration);
}

/** Brings nodes into view at a readable size, unless they are there already. */
export function reveal(ids: Iterable<NodeId>): void {
  const { boxes } = useScene.getState();
  const area = bounds([...ids].flatMap((id) => boxes.get(id) ?? []));
  if (area.width === 0) return;
  const view = visibleBox();
  const { zoom } = useCamera.getState();
  const isInside =
    area.x >= view.x &&
    area.y >= view.y &&
    area.x + area.width <= view.x + view.width &&
    area.y + area.height <= view.y + view.height;
  if (!isInside || zoom < 0.4) frame(area, Math.max(zoom, 0.9), 250);
}

export const zoomIn = (): void => void flow?.zoomIn(glide(120));
export const zoomOut = (): void => void flow?.zoomOut(glide(120));
