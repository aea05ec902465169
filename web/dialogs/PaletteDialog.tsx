import { useMemo, useState, type ReactNode } from 'react';
import { createSearch, type SearchHit } from '../../src-core/graph/search.ts';
import { parseNodeId } from '../../src-core/scenario/model.ts';
import { displayName } from '../canvas/node-text.ts';
import { shortcutLabel } from '../commands/command.ts';
import { COMMANDS } from '../commands/commands.ts';
import { goTo, goToEdge } from '../commands/drawing.ts';
import { usePreview } from '../state/preview.ts';
import { useScene } from '../state/scene.ts';
import { closeDialog, showTab } from '../state/view.ts';
import { Picker, type Choice } from '../ui/Picker.tsx';

const MOST_HITS = 20;

function toChoice(hit: SearchHit): Choice {
  const show = (go: () => void) => (): void => {
    go();
    showTab('inspect');
  };
  if (hit.kind === 'node')
    return { id: hit.node.id, label: hit.text, detail: hit.node.kind, choose: show(() => goTo(hit.node.id)) };
  const detail = [hit.edge.from, hit.edge.to].map((id) => displayName(parseNodeId(id))).join(' → ');
  return { id: `binding ${hit.binding}`, label: hit.text, detail, choose: show(() => goToEdge(hit.edge.id)) };
}

export default function PaletteDialog(): ReactNode {
  const [query, setQuery] = useState('');
  const graph = useScene((scene) => scene.graph);
  const search = useMemo(() => createSearch(graph), [graph]);
  const { hits, total } = query.trim() ? search(query, MOST_HITS) : { hits: [], total: 0 };
  // While a lesson asks for a prediction, running anything would show the answer.
  const concealed = usePreview((preview) => preview.concealed);
  const words = query.toLowerCase().split(' ');
  const commands = COMMANDS.filter(
    (command) =>
      command.id !== 'palette' &&
      !(concealed && command.group === 'Run') &&
      command.enabled?.() !== false &&
      words.every((word) => command.label.toLowerCase().includes(word)),
  );
  const groups = [
    {
      heading:
        total > hits.length
          ? `On the canvas: the best ${hits.length} of ${total.toLocaleString('en')}`
          : 'On the canvas',
      choices: hits.map(toChoice),
    },
    ...[...new Set(commands.map(({ group }) => group))].map((heading) => ({
      heading,
      choices: commands
        .filter(({ group }) => group === heading)
        .map((command) => ({
          ...command,
          detail: command.keys && shortcutLabel(command.keys[0]!),
          choose: () => command.run(),
        })),
    })),
  ];
  return (
    <Picker
      title="Find or do anything"
      placeholder="A name, a binding key or a command"
      query={query}
      onQuery={setQuery}
      onClose={closeDialog}
      groups={groups}
    />
  );
}
