import type { RoutingChange } from '../../src-core/analysis/diff/comparison.ts';
import type { HostDiff } from '../../src-core/analysis/diff/diff-hosts.ts';
import { counted, nameList, plainText, say, type Sentence } from '../../src-core/explain/sentence.ts';
import { InputError } from '../../src-core/scenario/input-error.ts';
import { FILE_HELP, warrenCommand, type CommonOptions } from '../support/command.ts';
import { readInput } from '../support/input.ts';
import { markFinding, printJson, printLines } from '../support/output.ts';

type NamedDiff = HostDiff & { readonly vhost: string };

const MARKS = { added: '+', removed: '-', changed: '~' } as const;

export const diffCommand = warrenCommand('diff', 'show messages that two files route differently', [
  'warren diff old.json new.json',
  'git show main:definitions.json | warren diff - definitions.json',
])
  .argument('<old>', FILE_HELP)
  .argument('<new>', 'the same, after the change')
  .action(async (oldFile: string, newFile: string, options: CommonOptions) => {
    if (oldFile === '-' && newFile === '-') throw new InputError('Only one of the two can be standard input.');
    const [before, after] = [await readInput(oldFile, options), await readInput(newFile, options)];
    const { diffHosts, pairHosts } = await import('../../src-core/analysis/diff/diff-hosts.ts');
    const diffs = pairHosts(before.scenario.hosts, after.scenario.hosts).map(([old, now]) => ({
      ...diffHosts(old, now),
      vhost: now.name,
    }));
    // What is not decided is not shown to be the same, so it must not pass a CI check.
    if (diffs.some((diff) => routingChanges(diff).length + diff.undecided.length > 0)) markFinding();
    if (options.json) printJson(toJson(diffs));
    else printLines([...diffs.flatMap((diff) => report(diff, diffs.length > 1)), summary(diffs)]);
  });

function routingChanges({ changes, deadLetterChanges }: HostDiff): RoutingChange[] {
  return [...changes, ...deadLetterChanges];
}

function edits({ nodes, edges, policies }: HostDiff): { change: keyof typeof MARKS; sentence: Sentence }[] {
  return [...nodes, ...edges, ...policies];
}

function toJson(diffs: readonly NamedDiff[]): object {
  const changes = (list: 'changes' | 'deadLetterChanges'): object[] =>
    diffs.flatMap((diff) =>
      diff[list].map(({ sentence, ...change }) => ({ ...change, vhost: diff.vhost, message: plainText(sentence) })),
    );
  const exchanges = (list: 'undecided' | 'truncated'): object[] =>
    diffs.flatMap((diff) => diff[list].map((exchange) => ({ exchange, vhost: diff.vhost })));
  return {
    changes: changes('changes'),
    dead_letter_changes: changes('deadLetterChanges'),
    undecided: exchanges('undecided'),
    truncated: exchanges('truncated'),
    edits: diffs.flatMap((diff) =>
      edits(diff).map(({ change, sentence }) => ({ change, vhost: diff.vhost, message: plainText(sentence) })),
    ),
  };
}

function report(diff: NamedDiff, withName: boolean): Sentence[] {
  const paragraphs = [
    edits(diff).map(({ change, sentence }) => say`${[MARKS[change]]} ${sentence}`),
    [
      ...routingChanges(diff).map(({ sentence }) => sentence),
      ...(diff.truncated.length > 0 ? [say`There may be more changes at ${nameList(diff.truncated)}.`] : []),
      ...diff.undecided.map((exchange) => say`Not decided: whether ${exchange} routes as before.`),
    ],
  ].filter(({ length }) => length > 0);
  if (withName && paragraphs.length > 0) paragraphs.unshift([say`Virtual host ${diff.vhost}`]);
  return paragraphs.flatMap((lines) => [...lines, []]);
}

function summary(diffs: readonly NamedDiff[]): string {
  const total = (count: (diff: HostDiff) => number): number => diffs.reduce((sum, diff) => sum + count(diff), 0);
  const changed = total((diff) => new Set(routingChanges(diff).map(({ exchange }) => exchange)).size);
  const undecided = total((diff) => diff.undecided.length);
  const open = undecided > 0 ? ` ${counted(undecided, 'exchange is', 'exchanges are')} not decided.` : '';
  if (changed > 0) return `Routing changed at ${counted(changed, 'exchange')}.${open}`;
  return undecided > 0 ? `No routing change was found.${open}` : 'Every published message is routed as before.';
}
