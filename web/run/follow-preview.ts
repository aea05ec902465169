import { useDocument } from '../state/document.ts';
import { useDraft } from '../state/draft.ts';
import { usePreview } from '../state/preview.ts';
import { useScene } from '../state/scene.ts';
import { routing } from '../worker/client.ts';
import { latestOnly } from '../worker/latest-only.ts';
import type { Preview } from '../worker/services/routing.ts';
import { onExistenceChange } from './shown-states.ts';

/** Asks again where the drafted message would go whenever it, or the broker it would go into, changes. */
export function followPreview(): void {
  const request = latestOnly<Preview>((preview) =>
    usePreview.setState(({ concealed }) => ({ preview: concealed ? undefined : preview })),
  );
  // Deferred, so that the worker hears of an edit before it is asked about it.
  const ask = (): void => queueMicrotask(() => request(() => routing.preview(useDraft.getState().message)));
  useDraft.subscribe(ask);
  useScene.subscribe(({ graph }, before) => graph !== before.graph && ask());
  onExistenceChange(ask);
  usePreview.subscribe(({ concealed }, before) => before.concealed && !concealed && ask());
  // A lesson may open on a question, and the player takes a moment to load.
  useDocument.subscribe(
    ({ opening, scenario }, before) =>
      opening !== before.opening &&
      usePreview.setState({ preview: undefined, concealed: scenario.lesson !== undefined }),
  );
}
