import clsx from 'clsx';
import { History } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import type { EventRow } from '../../../src-core/simulation/panels/index.ts';
import { seek } from '../../run/actions.ts';
import { clockText } from '../../state/run.ts';
import { pointsAt } from '../../state/view.ts';
import { SentenceText } from '../../ui/SentenceText.tsx';
import { openLife } from './events-view.ts';
import { MessageDot } from './MessageDot.tsx';

export function toneOf({ group, kind }: EventRow): string {
  if (group === 'losses') return 'text-miss';
  return group === 'retries' || kind === 'skip' || kind === 'block' ? 'text-warn' : 'text-muted';
}

export function RewindButton({ row }: { row: EventRow }): ReactNode {
  return (
    <button
      className="grid size-7 shrink-0 cursor-pointer place-items-center rounded-md text-edge -outline-offset-2 group-hover:text-ink hover:bg-line"
      aria-label={`Rewind to ${clockText(row.time)}`}
      title="Rewind to this moment"
      onClick={() => seek(row.tick)}
    >
      <History size={13} />
    </button>
  );
}

export const EventLine = memo(function EventLine({ row }: { row: EventRow }): ReactNode {
  const { serial, node } = row;
  const layout = 'flex min-w-0 flex-1 items-start gap-2 py-1.5 pl-3 text-left text-xs';
  const content = (
    <>
      <span className="shrink-0 font-mono text-[11px] text-muted">{clockText(row.time)}</span>
      <MessageDot serial={serial} className="mt-[3px]" />
      <span className={clsx('min-w-0', toneOf(row))}>
        <SentenceText sentence={row.sentence} />
      </span>
    </>
  );
  return (
    <div className="group flex items-start pr-0.5 hover:bg-sunken" {...(node && pointsAt({ node }))}>
      {serial === undefined ? (
        <p className={layout}>{content}</p>
      ) : (
        <button className={clsx(layout, 'cursor-pointer -outline-offset-2')} onClick={() => openLife(serial)}>
          {content}
        </button>
      )}
      <RewindButton row={row} />
    </div>
  );
});
