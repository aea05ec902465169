import { useEffect, useRef, type ReactNode } from 'react';
import { nodeId } from '../../src-core/scenario/model.ts';
import { closePrompt } from '../commands/connecting.ts';
import { BindingFields } from '../panels/inspect/BindingFields.tsx';
import { useHost } from '../state/document.ts';

import { Code } from '../ui/SentenceText.tsx';
import { useCamera } from './camera.ts';
import { useDrawing } from './drawing.ts';

const WIDTH = 336;
const ROOM = 260;

/** Asks for a new binding's key beside its destination. The binding exists already, so leaving keeps what is shown. */
export function KeyPrompt({ index }: { index: number }): ReactNode {
  const binding = useHost((host) => host.bindings[index]);
  const box = useDrawing(({ boxes }) => binding && boxes.get(nodeId(binding.destination_type, binding.destination)));
  const { x, y, zoom, width, height } = useCamera();
  const form = useRef<HTMLFormElement>(null);

  useEffect(() => {
    const first = form.current?.querySelector<HTMLElement>('input, select');
    first?.focus();
    if (first instanceof HTMLInputElement) first.select();
    const closeIfOutside = ({ target }: PointerEvent): void => {
      if (!form.current?.contains(target as Node)) closePrompt();
    };
    addEventListener('pointerdown', closeIfOutside, true);
    return () => removeEventListener('pointerdown', closeIfOutside, true);
  }, []);

  if (!binding || !box) return null;
  const left = Math.max(8, Math.min(box.x * zoom + x - 40, width - WIDTH - 8));
  const below = (box.y + box.height) * zoom + y + 10;
  const above = box.y * zoom + y - 10;
  // Where there is no room on either side, as on a phone, it covers the node.
  const top = below < height - ROOM ? Math.max(8, below) : above > ROOM ? undefined : 8;
  const bottom = Math.max(8, height - above);
  const place = top === undefined ? { bottom, maxHeight: height - bottom - 8 } : { top, maxHeight: height - top - 8 };
  return (
    <form
      ref={form}
      aria-label="New binding"
      className="floating absolute z-20 flex max-w-[calc(100%-1rem)] flex-col gap-2.5 overflow-y-auto p-3"
      style={{ left, width: WIDTH, ...place }}
      onKeyDown={({ key }) => key === 'Escape' && closePrompt()}
      onSubmit={(event) => {
        event.preventDefault();
        closePrompt();
      }}
    >
      <BindingFields index={index} binding={binding} />
      <div className="flex items-center justify-between gap-3">
        <p className="truncate text-xs text-muted">
          <Code>{binding.source}</Code> to <Code>{binding.destination}</Code>
        </p>
        <button className="button-primary button-small">Done</button>
      </div>
    </form>
  );
}
