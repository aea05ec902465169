// RabbitMQ's patterns are PCRE. Most of that is JavaScript's syntax too, and this file rewrites the rest.

const TOKEN =
  /\\(?:x\w\w|k<\w+>|.)|\[\^?\]?(?:\[:\w+:\]|\\.|[^\]\\])*\]|\(\?(?:i\)|<?[=!]|[:>]|P?<\w+>)|(?:\{(?:\d+,?\d*|,\d+)\}|[*+?])[?+]?|./gs;

/** PCRE refuses patterns about this large too. */
const LONGEST = 32_000;
const DEEPEST = 250;

const SPELLINGS = new Map([
  ['\\A', '^'],
  ['\\z', '$'],
  ['\\Z', '$'],
  // An atomic group, like a possessive quantifier, is read as the plain kind.
  ['(?>', '(?:'],
]);

const POSIX_CLASSES = new Map([
  ['alnum', 'A-Za-z0-9'],
  ['alpha', 'A-Za-z'],
  ['blank', ' \\t'],
  ['digit', '0-9'],
  ['lower', 'a-z'],
  ['punct', '!-/:-@[-`{-~'],
  ['space', '\\s'],
  ['upper', 'A-Z'],
  ['word', '\\w'],
  ['xdigit', '0-9A-Fa-f'],
]);

/** Escapes that JavaScript would silently read as plain letters. */
const UNREADABLE = /^\\[CGHKNPRVXaceghopu]/;

export function toJavaScriptTokens(pattern: string): { tokens: string[]; flags: string } | undefined {
  if (pattern.length > LONGEST) return undefined;
  const unquoted = pattern.replace(
    /\\Q(.*?)(?:\\E|$)|\\./gs,
    (escape, quoted?: string) => quoted?.replace(/\W/g, '\\$&') ?? escape,
  );
  const tokens = (unquoted.match(TOKEN) ?? []).map(respell);
  const caseless = tokens.indexOf('(?i)');
  const flags = caseless === 0 || (caseless === 1 && tokens[0] === '^') ? 'i' : '';
  if (flags) tokens.splice(caseless, 1);

  let depth = 0;
  for (const token of tokens) {
    depth += token.startsWith('(') ? 1 : token === ')' ? -1 : 0;
    if (depth > DEEPEST || UNREADABLE.test(token)) return undefined;
  }
  // A group of any other kind has come apart into `(` and `?`.
  return tokens.some((token, at) => token === '(' && tokens[at + 1]?.startsWith('?')) ? undefined : { tokens, flags };
}

function respell(token: string): string {
  if (token.startsWith('['))
    return token
      .replace(/^(\[\^?)\]/, '$1\\]')
      .replace(/\[:(\w+):\]/g, (whole, name: string) => POSIX_CLASSES.get(name) ?? whole);
  return (
    SPELLINGS.get(token) ??
    token
      .replace('(?P<', '(?<')
      .replace('{,', '{0,')
      .replace(/^([*+?]|\{.*\})\+$/, '$1')
  );
}
