import type { GraphEdge, GraphNode } from '../graph/graph.ts';
import { exchangeLabel } from '../scenario/built-ins.ts';

export interface Size {
  readonly width: number;
  readonly height: number;
}

// The worker cannot measure text, so sizes follow from the number of characters, and the page draws to these sizes.
const NAME_CHARACTER = 7.9;
const KEY_CHARACTER = 7.25;
const LONGEST_NAME = 44;
export const NODE_HEIGHT = 64;
export const LABEL_HEIGHT = 24;
export const LONGEST_LABEL = 44;
export const MOST_LABELS = 6;

const AROUND_NAME = { exchange: [160, 86], queue: [184, 32], consumer: [168, 56], producer: [152, 60] } as const;

export function nodeSize(node: GraphNode): Size {
  if (node.kind === 'note') {
    const lines = node.item.text.split('\n').reduce((sum, line) => sum + Math.max(1, Math.ceil(line.length / 30)), 0);
    return { width: 240, height: Math.max(NODE_HEIGHT, 26 + lines * 19) };
  }
  const [least, padding] = AROUND_NAME[node.kind];
  const characters = Math.min(exchangeLabel(node.name).length, LONGEST_NAME);
  return { width: Math.max(least, Math.ceil((padding + characters * NAME_CHARACTER) / 8) * 8), height: NODE_HEIGHT };
}

/** The stack of an edge's labels, with room for the match mark. Past `MOST_LABELS`, the last row counts the rest. */
export function labelSize({ labels }: GraphEdge): Size {
  const shown = labels.filter(({ text }) => text !== '');
  if (shown.length === 0) return { width: 0, height: 0 };
  const characters = shown.reduce((most, { text }) => Math.max(most, Math.min(text.length, LONGEST_LABEL)), 0);
  return {
    width: Math.ceil(characters * KEY_CHARACTER) + 32,
    height: Math.min(shown.length, MOST_LABELS) * LABEL_HEIGHT,
  };
}
