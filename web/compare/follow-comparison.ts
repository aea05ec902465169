import { pairHosts } from '../../src-core/analysis/diff/diff-hosts.ts';
import { emptyHost, type Host } from '../../src-core/scenario/model.ts';
import { currentHost, hostOf, useDocument } from '../state/document.ts';
import { messageOf, reportError } from '../state/notices.ts';
import { hostsDiffer } from '../worker/host-patch.ts';
import { analysisLane } from '../worker/lanes.ts';
import { latestOnly } from '../worker/latest-only.ts';
import { stopComparing, useComparison, type Baseline } from './comparison.ts';

const compare = analysisLane.service<typeof import('../worker/services/compare.ts')>('compare');

function counterpartIn({ scenario }: Baseline): Host {
  const host = currentHost();
  const pairs = pairHosts(scenario.hosts, useDocument.getState().scenario.hosts);
  return pairs.find(([, after]) => after === host)?.[0] ?? emptyHost(host.name);
}

/** Keeps the diff up to date while the document is edited. Returns the way to stop. */
export function followComparison(baseline: Baseline): () => void {
  const request = latestOnly<void>(() => {});
  let before = counterpartIn(baseline);
  let sent: Host | undefined;
  let isStopped = false;

  async function refresh(): Promise<void> {
    if (isStopped) return;
    const [asked, { limit }] = [before, useComparison.getState()];
    if (sent !== asked) await compare.setBaseline({ ...(sent = asked), positions: new Map() });
    const diff = await compare.diff(limit);
    if (isStopped || asked !== before) return;
    if (diff) return useComparison.setState({ diff: { ...diff, before }, failure: undefined });
    sent = undefined;
    return refresh();
  }
  const fail = (error: unknown): void => {
    if (!isStopped) useComparison.setState({ diff: undefined, failure: messageOf(error) });
  };
  const ask = (): void => request(() => refresh().catch(fail));

  const stops = [
    useComparison.subscribe(({ limit }, earlier) => limit > earlier.limit && ask()),
    useDocument.subscribe((state, earlier) => {
      if (state.opening !== earlier.opening) return stopComparing();
      if (state.hostName !== earlier.hostName) {
        before = counterpartIn(baseline);
        useComparison.setState({ diff: undefined });
      }
      // A message that is sent becomes the first example, which would reorder the list under the pointer.
      const host = hostOf(state);
      if (hostsDiffer({ ...hostOf(earlier), steps: host.steps }, host)) ask();
    }),
  ];
  ask();
  return () => {
    isStopped = true;
    for (const stop of stops) stop();
    compare.setBaseline(undefined).catch(reportError);
  };
}
