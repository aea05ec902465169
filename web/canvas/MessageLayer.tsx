import { useEffect, useRef, type ReactNode } from 'react';
import type { Point } from '../../src-core/scenario/model.ts';
import { onAnimationFrame, type Dot } from '../run/animation.ts';
import { themeColour, useTheme } from '../state/theme.ts';
import { messageColour } from '../ui/message-colour.ts';
import { useCamera } from './camera.ts';
import { boxOf, routeOf } from './picture.ts';

const RADIUS = 8;
/** Past this many, dots are plain squares, which draw several times faster. */
const MOST_ROUND_DOTS = 400;
const APPROACH = 70;

/** All moving messages on one canvas: as elements, thousands would take many frames to draw. */
export function MessageLayer(): ReactNode {
  const ref = useRef<HTMLCanvasElement>(null);
  const width = useCamera((camera) => camera.width);
  const height = useCamera((camera) => camera.height);
  const theme = useTheme((state) => state.theme);
  useEffect(() => {
    const context = ref.current!.getContext('2d')!;
    const colours = { rim: themeColour('canvas'), miss: themeColour('miss') };
    let isBlank = true;
    return onAnimationFrame((dots, now) => {
      if (!isBlank || dots.length > 0) draw(context, dots, now, colours);
      isBlank = dots.length === 0;
    });
  }, [theme]);
  return (
    <canvas
      ref={ref}
      aria-hidden
      className="pointer-events-none absolute inset-0 size-full"
      width={width * devicePixelRatio}
      height={height * devicePixelRatio}
    />
  );
}

function draw(
  context: CanvasRenderingContext2D,
  dots: readonly Dot[],
  now: number,
  colours: { rim: string; miss: string },
): void {
  const { x: left, y: top, zoom, width, height } = useCamera.getState();
  const radius = Math.max(2.5, RADIUS * Math.min(zoom, 1.2));
  const isCrowded = dots.length > MOST_ROUND_DOTS;
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, width, height);
  context.strokeStyle = colours.rim;
  context.lineWidth = radius / 4;
  context.font = '600 12px Inter, sans-serif';
  let filledAs = '';

  for (const dot of dots) {
    const progress = (now - dot.start) / (dot.end - dot.start);
    const place = progress < 0 ? undefined : placeOf(dot, progress);
    if (!place) continue;
    const x = place.x * zoom + left;
    const y = place.y * zoom + top;
    if (x < -radius || y < -radius || x > width + radius || y > height + radius) continue;
    const colour = messageColour(dot.flight.message);
    if (colour !== filledAs) context.fillStyle = filledAs = colour;
    if (isCrowded) {
      context.fillRect((x - radius * 0.7) | 0, (y - radius * 0.7) | 0, (radius * 1.4) | 0, (radius * 1.4) | 0);
      continue;
    }
    const { kind } = dot.flight;
    const isLeaving = kind === 'fall' || kind === 'return';
    context.globalAlpha = isLeaving
      ? Math.min(1, 3 * (1 - progress))
      : kind === 'enter'
        ? Math.min(1, 4 * progress)
        : 1;
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    context.fill();
    context.stroke();
    if (isLeaving && dots.length < 40) {
      context.fillStyle = filledAs = colours.miss;
      context.fillText(
        kind === 'fall' ? 'dropped' : 'returned',
        x - (kind === 'fall' ? -radius - 6 : 26),
        y + (kind === 'fall' ? 4 : -radius - 6),
      );
    }
  }
  context.globalAlpha = 1;
}

function placeOf({ flight }: Dot, progress: number): Point | undefined {
  if (flight.kind === 'edge') {
    const eased = progress * 0.5 + progress * progress * (3 - 2 * progress) * 0.5;
    const route = routeOf(flight.edge);
    return route && along(route.points, flight.backwards ? 1 - eased : eased);
  }
  const box = boxOf(flight.node);
  if (!box) return undefined;
  if (flight.kind === 'fall')
    return { x: box.x + box.width * 0.7 + 24 * progress, y: box.y + box.height + 110 * progress * progress };
  return {
    x: box.x - (flight.kind === 'enter' ? APPROACH * (1 - progress) : APPROACH * 1.5 * progress),
    y: box.y + box.height / 2,
  };
}

const distancesByLine = new WeakMap<readonly Point[], number[]>();

function along(points: readonly Point[], share: number): Point {
  let distances = distancesByLine.get(points);
  if (!distances) {
    let sum = 0;
    distances = points.map(
      ({ x, y }, at) => (sum += at === 0 ? 0 : Math.hypot(x - points[at - 1]!.x, y - points[at - 1]!.y)),
    );
    distancesByLine.set(points, distances);
  }
  const wanted = share * distances.at(-1)!;
  let at = 1;
  while (at < points.length - 1 && distances[at]! < wanted) at++;
  const from = points[at - 1]!;
  const to = points[at]!;
  const part = (wanted - distances[at - 1]!) / (distances[at]! - distances[at - 1]! || 1);
  return { x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part };
}
