import { Link2, Trash2 } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import type { GraphNode } from '../../../src-core/graph/graph.ts';
import { BUILT_IN_EXCHANGES } from '../../../src-core/scenario/built-ins.ts';
import { addNode } from '../../../src-core/scenario/edits/nodes.ts';
import { renameProblem } from '../../../src-core/scenario/edits/rename.ts';
import { displayName } from '../../canvas/node-text.ts';
import { CommandButton } from '../../commands/CommandButton.tsx';
import { rename } from '../../commands/drawing.ts';
import { currentHost, edit } from '../../state/document.ts';
import { useView } from '../../state/view.ts';
import { TextField } from '../../ui/fields.tsx';

export function NodeHeading({ node }: { node: GraphNode }): ReactNode {
  const { kind, name } = node;
  const wantsName = useView((view) => view.wantsName);
  useEffect(() => {
    if (!wantsName) return;
    const first = document.querySelector<HTMLInputElement>('#panel :is(input, textarea)');
    first?.focus();
    first?.select();
    useView.setState({ wantsName: false });
  }, [wantsName]);

  return (
    <div className="flex flex-col gap-2.5 px-4 pt-2.5">
      <div className="-mr-2 flex items-center">
        <h2 className="flex-1 text-base font-semibold capitalize">{kind}</h2>
        {kind !== 'note' && (
          <CommandButton id="connect" icon={Link2}>
            Connect…
          </CommandButton>
        )}
        <CommandButton id="delete" icon={Trash2} />
      </div>
      {kind !== 'note' && (
        <TextField
          key={node.id}
          label="Name"
          className="font-mono"
          value={displayName(node)}
          disabled={kind === 'exchange' && BUILT_IN_EXCHANGES.has(name)}
          problem={(to) => renameProblem(currentHost(), { kind, from: name, to })}
          onCommit={(to) => rename({ kind, from: name, to })}
        />
      )}
      {!node.item && (
        <p className="flex items-center justify-between gap-3 text-muted">
          Something refers to this {kind}, but it is not declared.
          <button
            className="button text-ink"
            onClick={() => edit(`declare ${kind}`, (host) => addNode(host, kind, { name }))}
          >
            Declare it
          </button>
        </p>
      )}
    </div>
  );
}
