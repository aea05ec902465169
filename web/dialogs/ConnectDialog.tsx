import { useState, type ReactNode } from 'react';
import { interpretConnection, type Connection, type Port } from '../../src-core/scenario/edits/connections.ts';
import type { GraphNode } from '../../src-core/graph/graph.ts';
import { displayName } from '../canvas/node-text.ts';
import { connect, connectToNew, NEIGHBOURS } from '../commands/connecting.ts';
import { freeSpot } from '../../src-core/layout/place.ts';
import { reveal } from '../canvas/camera.ts';
import { currentHost } from '../state/document.ts';
import { useScene } from '../state/scene.ts';
import { onlySelectedNode, useView } from '../state/view.ts';
import { Picker, type Choice } from './Picker.tsx';

const MOST_OF_A_KIND = 15;

const HEADINGS: Record<Exclude<Connection['kind'], 'refused'>, string> = {
  binding: 'Bind',
  publish: 'Publish',
  consume: 'Consume',
  onward: 'Publish onward to',
  alternate: 'Use as the alternate exchange',
  'dead-letter': 'Send dead letters to',
  park: 'Park failed messages in',
};

/** What dragging does, for the keyboard. */
export default function ConnectDialog(): ReactNode {
  const [query, setQuery] = useState('');
  const start = useView(onlySelectedNode);
  const { graph, boxes } = useScene();
  const node = start && graph.nodes.get(start);
  if (!node) return null;

  const fitting = [...graph.nodes.values()].filter(
    (other) => other !== node && displayName(other).toLowerCase().includes(query.toLowerCase()),
  );
  const kinds: GraphNode['kind'][] = ['queue', 'exchange', 'consumer', 'producer'];
  const candidates = kinds.flatMap((kind) => fitting.filter((other) => other.kind === kind).slice(0, MOST_OF_A_KIND));
  const ports: Port[] = node.kind === 'producer' ? ['out'] : ['out', 'failure'];
  const offers = ports.flatMap((port) =>
    candidates.map((other) => ({
      kind: interpretConnection(currentHost(), node.id, port, other.id).kind,
      choice: {
        id: `${port} ${other.id}`,
        label: displayName(other),
        detail: other.kind,
        choose: () => connect(node.id, port, other.id),
      },
    })),
  );

  const kind = NEIGHBOURS[node.kind].out;
  const box = boxes.get(node.id)!;
  const addNeighbour = (): void => {
    const spot = freeSpot({ x: box.x + box.width + 260, y: box.y }, box, boxes.values());
    connectToNew(node.id, 'out', { x: spot.x, y: spot.y + box.height / 2 });
    reveal([node.id, ...[...useScene.getState().boxes.keys()].filter((id) => !boxes.has(id))]);
  };
  const fresh: Choice[] =
    kind && `a new ${kind}`.includes(query.toLowerCase())
      ? [{ id: 'new', label: `A new ${kind}`, choose: addNeighbour }]
      : [];
  const groups = Object.entries(HEADINGS).map(([wanted, heading]) => ({
    heading,
    choices: offers.filter((offer) => offer.kind === wanted).map(({ choice }) => choice),
  }));
  return (
    <Picker
      title="Connect"
      placeholder={`Connect ${displayName(node)} to…`}
      query={query}
      onQuery={setQuery}
      groups={[...groups.slice(0, 4), { heading: 'Add', choices: fresh }, ...groups.slice(4)]}
    />
  );
}
