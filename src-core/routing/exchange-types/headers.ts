import { field, type Table, type Value } from '../../scenario/table.ts';
import type { Hits } from '../hits.ts';
import type { ExchangeType } from './exchange-type.ts';

export const MATCH_MODES = ['all', 'any', 'all-with-x', 'any-with-x'] as const;

/** A `null` value asks only that the header is there. */
export type Condition = readonly [name: string, value: Value];

export interface HeadersRule {
  readonly mode: (typeof MATCH_MODES)[number];
  readonly needs: 'all' | 'any';
  readonly conditions: Condition[];
  readonly skipped: Condition[];
}

/** What a binding's arguments ask of a message, or undefined when `x-match` is one that RabbitMQ refuses. */
export function headersRule(bindingArguments: Table): HeadersRule | undefined {
  const mode = MATCH_MODES.find((candidate) => candidate === (field(bindingArguments, 'x-match') ?? 'all'));
  if (!mode) return undefined;
  const rule: HeadersRule = { mode, needs: mode.startsWith('all') ? 'all' : 'any', conditions: [], skipped: [] };
  for (const condition of Object.entries(bindingArguments)) {
    const [name] = condition;
    if (name !== 'x-match')
      (name.startsWith('x-') && !mode.endsWith('-with-x') ? rule.skipped : rule.conditions).push(condition);
  }
  return rule;
}

/** Equal for two values exactly when RabbitMQ finds them equal: types count, and so does the order of a table's fields. */
export function valueKey(value: Value): string | number | boolean | null {
  const needsEncoding =
    typeof value === 'object' ? value !== null : typeof value === 'string' && value.startsWith('\0');
  return needsEncoding ? `\0${JSON.stringify(value)}` : (value as string | number | boolean | null);
}

/**
 * A trie of conditions in name order. An `all` binding is one path, an `any` binding a path for each condition, and a
 * message walks only the paths that its own headers satisfy. The value `null` leads on for any value.
 */
interface ConditionNode {
  ending?: number[];
  next?: Map<string, Map<unknown, ConditionNode>>;
}

function insert(root: ConditionNode, path: readonly Condition[], position: number): void {
  let node = root;
  for (const [name, value] of path) {
    node.next ??= new Map();
    const byValue = node.next.get(name) ?? new Map<unknown, ConditionNode>();
    node.next.set(name, byValue);
    node = byValue.get(valueKey(value)) ?? {};
    byValue.set(valueKey(value), node);
  }
  (node.ending ??= []).push(position);
}

function walk(node: ConditionNode | undefined, headers: Table, names: string[], hits: Hits): void {
  if (node?.ending) hits.addAll(node.ending);
  if (!node?.next) return;
  for (const name of names) {
    const byValue = node.next.get(name);
    if (!byValue) continue;
    const value = headers[name]!;
    if (value !== null) walk(byValue.get(valueKey(value)), headers, names, hits);
    walk(byValue.get(null), headers, names, hits);
  }
}

export const headers: ExchangeType = {
  name: 'headers',
  bindsBy: 'headers',
  rule: 'compares the message’s headers with each binding’s conditions and ignores keys',
  joinsKeys: true,
  matcher(bindings) {
    const root: ConditionNode = {};
    bindings.forEach((binding, position) => {
      const rule = headersRule(binding.arguments);
      if (rule?.needs === 'all')
        insert(
          root,
          rule.conditions.sort(([a], [b]) => (a < b ? -1 : 1)),
          position,
        );
      else for (const condition of rule?.conditions ?? []) insert(root, [condition], position);
    });
    return {
      match: (_routingKey, messageHeaders, hits) => walk(root, messageHeaders, Object.keys(messageHeaders), hits),
    };
  },
};
