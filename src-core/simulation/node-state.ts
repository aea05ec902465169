import { SHOWN_SLOTS, type NodeState, type Serial } from './frame.ts';
import { readyCopies } from './lanes.ts';
import type { Copy, Node } from './nodes.ts';

const serials = (copies: readonly Copy[]): Serial[] => copies.map(({ letter }) => letter.serial);

export function stateOf(node: Node): NodeState {
  switch (node.kind) {
    case 'queue': {
      const { kind, exists, ready, unacked } = node;
      return { kind, exists, ready, unacked, head: serials(readyCopies(node, 0, SHOWN_SLOTS)) };
    }
    case 'exchange':
      return { kind: node.kind, exists: node.exists, delayed: node.delayed };
    case 'consumer': {
      const { kind, connected, acked, failed } = node;
      const held = serials(node.held.slice(0, SHOWN_SLOTS));
      return { kind, connected, unacked: node.held.size, held, acked, failed, looping: node.looping !== undefined };
    }
    case 'producer':
      return { kind: node.kind, sent: node.sent, running: node.left > 0, blocked: node.blocked };
  }
}
