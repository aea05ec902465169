import { exchangesByName } from '../../src-core/scenario/built-ins.ts';
import { hostOf, useDocument } from './document.ts';
import { changeDraft, setDraft, suggestedMessage, useDraft } from './draft.ts';
import { NOTHING, useView } from './view.ts';

/** Keeps the publish bar and the selection pointing at things that exist. */
export function followDocument(): void {
  useDocument.subscribe((state, before) => {
    const [host, previous] = [hostOf(state), hostOf(before)];
    if (state.opening !== before.opening || state.hostName !== before.hostName) {
      useView.setState({ selection: NOTHING, pointed: undefined, prompt: undefined, tab: 'why' });
      return setDraft(suggestedMessage(host));
    }
    if (host.bindings.length < previous.bindings.length) useView.setState({ prompt: undefined, pointed: undefined });
    if (host.exchanges === previous.exchanges) return;
    const { exchange } = useDraft.getState().message;
    const { renamed } = state.lastEdit;
    if (renamed?.kind === 'exchange' && renamed.from === exchange) changeDraft({ exchange: renamed.to });
    else if (previous.exchanges.length === 0 || !exchangesByName(host).has(exchange))
      changeDraft({ exchange: suggestedMessage(host).exchange });
  });
}
