import { isTable, type Value } from '../../../scenario/table.ts';
import { escapeInvisible, unicodeEscape } from './quote.ts';

const ESCAPES: Record<string, string> = { '"': '\\"', '\\': '\\\\', '\n': '\\n', '\r': '\\r', '\t': '\\t' };

/** A name and the source text of its value. One without a value is not written. */
export type Attribute = readonly [name: string, source: string | undefined];

function hclString(text: string): string {
  const escaped = text
    .replace(/\p{Cs}/gu, '\ufffd')
    .replace(/["\\\p{Cc}]/gu, (character) => ESCAPES[character] ?? unicodeEscape(character))
    // `$${` is a literal `${`. A sign just before it is spelled out, so that it cannot be read as part of the escape.
    .replace(/([$%]+)(\{?)/g, (run, signs: string, brace: string) =>
      brace ? `${signs.slice(0, -1).replace(/./g, unicodeEscape)}${signs.at(-1)!.repeat(2)}{` : run,
    );
  return `"${escapeInvisible(escaped)}"`;
}

export function hclValue(value: Value): string {
  if (typeof value === 'string') return hclString(value);
  if (Array.isArray(value)) return `[${value.map(hclValue).join(', ')}]`;
  if (!isTable(value)) return String(value);
  const entries = Object.entries(value).map(([name, inner]): Attribute => [hclString(name), hclValue(inner)]);
  return entries.length === 0 ? '{}' : hclBlock('', entries).trimStart();
}

/** Lines up the equals signs of neighbouring one-line attributes, as `terraform fmt` does. */
export function hclBlock(header: string, attributes: readonly Attribute[], ...blocks: string[]): string {
  const groups: [name: string, source: string][][] = [[]];
  for (const [name, source] of attributes) {
    if (source?.includes('\n')) groups.push([[name, source]], []);
    else if (source !== undefined) groups.at(-1)!.push([name, source]);
  }
  const lines = groups.flatMap((group) => {
    const width = group.reduce((widest, [name]) => Math.max(widest, name.length), 0);
    return group.map(([name, source]) => `${name.padEnd(width)} = ${source}`);
  });
  const body = [lines.join('\n'), ...blocks].filter(Boolean).join('\n\n');
  return `${header} {\n${body.replace(/^(?=.)/gm, '  ')}\n}`;
}
