import type { NodeId } from '../scenario/model.ts';
import { sameValue } from './changes.ts';
import type { Frame, NodeState } from './frame.ts';
import { BLANK_STATES, stateOf } from './node-state.ts';
import type { Timeline } from './timeline.ts';

/** What the page has been told of each node, so that a frame holds only the news. */
export class SentStates {
  private readonly sent = new Map<NodeId, NodeState>();
  /** A node that was last touched at this tick or before has not changed since the last frame. */
  private upTo = -Infinity;

  /** For when the run has not simply moved on, so that a node may have changed without being touched. */
  compareAll(): void {
    this.upTo = -Infinity;
  }

  news({ broker, latest }: Timeline): Pick<Frame, 'states' | 'complete'> {
    const { sent, upTo } = this;
    const complete = sent.size === 0;
    const inForce = broker.setup.specs;
    const states = new Map<NodeId, NodeState>();
    this.upTo = broker.now.tick;
    if (upTo === this.upTo) return { states, complete };
    for (const node of latest.specs.keys()) {
      if (node.touched <= upTo) continue;
      const { id } = node.label;
      // A node that a later edit brings is drawn already.
      const state = inForce === latest.specs || inForce.has(node) ? stateOf(node) : BLANK_STATES[node.kind];
      if (sameValue(sent.get(id), state)) continue;
      states.set(id, state);
      sent.set(id, state);
    }
    return { states, complete };
  }
}
