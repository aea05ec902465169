// The room that edges and labels take beside a node. Layout keeps it free and routes fill it.
import type { GraphEdge } from '../graph/graph.ts';
import { LABEL_HEIGHT, labelSize, type Size } from './sizes.ts';

/** The straight end of an edge, under its arrowhead. */
export const ARROW_RUN = 14;
/** From a node's lowest part to the edge that runs underneath it. */
export const UNDERPASS_DROP = 24;
/** From the side of a node to where an edge leaves its bottom. */
export const UNDERPASS_INSET = 32;
const BARE_LANE = 14;
const LABEL_GAP = 6;
/** How much of a node's side edges may use. */
export const WIDEST_PORTS = 36;

/** These leave by a node's bottom and are labelled there: they describe their source, and many may share a target. */
export function leavesBelow({ kind }: GraphEdge): boolean {
  return kind === 'dead-letter' || kind === 'park' || kind === 'alternate';
}

/** The length of the labelled run underneath a node. */
export function underpassLength(edge: GraphEdge): number {
  return labelSize(edge).width + 24;
}

export interface Lane {
  readonly edges: GraphEdge[];
  /** Of the label; 0 in a lane without one. */
  readonly width: number;
  readonly height: number;
}

/** The straight runs into a node's left side. */
export interface Approach {
  readonly lanes: Lane[];
  readonly width: number;
  readonly height: number;
  /** From the labels to the node: where lanes that spread wider than the node draw together. */
  readonly funnel: number;
  /** How much closer lanes are at the node than at the labels. */
  readonly squeeze: number;
}

/** A lane for each labelled edge, and one for each kind of the others. */
export function approachOf(incoming: readonly GraphEdge[], labelled = true): Approach {
  const lanes: Lane[] = [];
  const bare: Partial<Record<GraphEdge['kind'], Lane>> = {};
  let [widest, thinnest, height] = [0, Infinity, 0];
  for (const edge of incoming) {
    const size = labelled && !leavesBelow(edge) ? labelSize(edge) : undefined;
    const shared = size?.width ? undefined : bare[edge.kind];
    if (shared) {
      shared.edges.push(edge);
      continue;
    }
    const lane = { edges: [edge], width: size?.width ?? 0, height: size?.width ? size.height + LABEL_GAP : BARE_LANE };
    if (lane.width === 0) bare[edge.kind] = lane;
    lanes.push(lane);
    widest = Math.max(widest, lane.width);
    thinnest = Math.min(thinnest, lane.height);
    height += lane.height;
  }
  const squeeze = lanes.length > 1 ? Math.min(1, WIDEST_PORTS / (height - thinnest)) : 1;
  const funnel = squeeze < 1 ? ARROW_RUN + Math.min(120, 16 + Math.round(height / 6)) : ARROW_RUN + (widest && 8);
  return { lanes, width: lanes.length > 0 ? funnel + widest : 0, height, funnel, squeeze };
}

/** Room round an anchor, which is the middle of a node's left side. */
export interface Extent {
  left: number;
  right: number;
  above: number;
  below: number;
}

/** What a node needs for itself, its lanes and the labels underneath it. */
export function extentOf(
  { width, height }: Size,
  incoming: readonly GraphEdge[],
  outgoing: readonly GraphEdge[],
): Extent {
  const approach = approachOf(incoming);
  const half = Math.max(height, approach.height) / 2;
  const extent = { left: approach.width, right: width, above: half, below: half };
  for (const edge of outgoing) {
    if (!leavesBelow(edge)) continue;
    const length = UNDERPASS_INSET + underpassLength(edge);
    extent.below = half + UNDERPASS_DROP + LABEL_HEIGHT / 2;
    extent.right = Math.max(extent.right, length);
    extent.left = Math.max(extent.left, length - width);
  }
  return extent;
}
