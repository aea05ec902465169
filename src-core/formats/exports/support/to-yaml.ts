import { quote } from './quote.ts';

const PLAIN = /^[A-Za-z/$][\w./-]*$/;
/** Kubernetes reads YAML 1.1, where "yes", "off" and the like are booleans too, and some readers take "e1" for a number. */
const KEYWORD = /^(?:true|false|null|y|n|yes|no|on|off|e-?\d+)$/i;
/** A longer key must be announced with a question mark. */
const LONGEST_KEY = 1024;

/**
 * JSON data as one YAML document that reads back the same under YAML 1.1 and 1.2. Undefined fields are left out.
 * The `yaml` package leaves too much unquoted, and builds a syntax tree that takes most of an export's time.
 */
export function toYaml(value: object): string {
  return `${block(value, '\n') || inline(value)}\n`;
}

/** A list or object with `newline` between its lines. Empty for all that goes on one line with its key. */
function block(value: unknown, newline: string): string {
  if (typeof value !== 'object' || value === null) return '';
  const deeper = `${newline}  `;
  if (Array.isArray(value)) return value.map((item) => `- ${block(item, deeper) || inline(item)}`).join(newline);
  const lines: string[] = [];
  for (const name of Object.keys(value)) {
    const item = value[name as keyof object] as unknown;
    if (item === undefined) continue;
    const key = inline(name);
    const lead = key.length > LONGEST_KEY ? `? ${key}${newline}` : key;
    const nested = block(item, deeper);
    lines.push(nested ? `${lead}:${deeper}${nested}` : `${lead}: ${inline(item)}`);
  }
  return lines.join(newline);
}

function inline(value: unknown): string {
  if (typeof value !== 'string') return JSON.stringify(value);
  return PLAIN.test(value) && !KEYWORD.test(value) ? value : quote(value);
}
