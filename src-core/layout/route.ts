import type { Point } from '../scenario/model.ts';

export interface Box extends Point {
  readonly width: number;
  readonly height: number;
}

/** How one edge is drawn. */
export interface Route {
  /** SVG path data. */
  readonly path: string;
  /** The same line as short straight pieces, for dots to follow. */
  readonly points: readonly Point[];
  /** The centre of the edge's stack of labels. */
  readonly label: Point;
}
