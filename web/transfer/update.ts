import { mergeDefinitions } from '../../src-core/formats/merge-definitions.ts';
import type { Host, Scenario } from '../../src-core/scenario/model.ts';
import { pinned } from '../commands/drawing.ts';
import { currentHost, editScenario, useDocument } from '../state/document.ts';
import { notify } from '../state/notices.ts';
import { showImported } from '../storage/open.ts';
import type { Opened } from '../worker/services/files.ts';

/** The open document with a newer file's topology. */
function updated(incoming: Scenario): Scenario {
  const { scenario } = useDocument.getState();
  const open = currentHost();
  const before = scenario.hosts.map((host) => (host === open ? pinned(host) : host)) as [Host, ...Host[]];
  const merged = mergeDefinitions({ ...scenario, hosts: before }, incoming);
  // The file was laid out by itself, so its places could be taken. New nodes go beside their neighbours instead.
  const hosts = merged.hosts.map((host, at) =>
    before[at]?.positions.size ? { ...host, positions: before[at].positions } : host,
  );
  return { ...merged, hosts: hosts as [Host, ...Host[]] };
}

export function updateFrom(opened: Opened): void {
  editScenario('update from a file', () => updated(opened.scenario));
  showImported(opened);
  if (!opened.isDefinitions) notify({ tone: 'info', text: 'The document is updated. Undo takes it back.' });
}

/** True if a file declares at least half of a document's exchanges and queues. */
export function resembles(document: Scenario, file: Scenario): boolean {
  const namesIn = ({ hosts }: Scenario): Set<string> =>
    new Set(
      hosts.flatMap(({ exchanges, queues }) => [
        ...exchanges.map(({ name }) => `exchange ${name}`),
        ...queues.map(({ name }) => `queue ${name}`),
      ]),
    );
  const [own, declared] = [[...namesIn(document)], namesIn(file)];
  return own.length > 0 && own.filter((name) => declared.has(name)).length >= own.length / 2;
}
