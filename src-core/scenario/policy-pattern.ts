export type NameTest = (name: string) => boolean;

/** From the positions where a part of a pattern may start, the positions where it may end. */
type Part = (name: string, starts: Set<number>) => Set<number>;

const TOKEN = /\\(?:x\w\w|u\w{4}|.)|\[(?:\\.|[^\]\\])*\]|\(\?(?:<?[=!]|:|<\w+>)|(?:\{\d+(?:,\d*)?\}|[*+?])\??|./gs;
const QUANTIFIER = /^(?:\{(\d+)(,?)(\d*)\}|[*+?])/;
const WORK_LIMIT = 200_000;

/**
 * A policy's pattern as a test, or undefined when it is not a valid regular expression.
 * The built-in engine backtracks, and `^(a+)+$` would take it years, so it only gets patterns that are plainly cheap.
 * (Linear-time libraries have no lookahead, which real policies such as `^(?!amq\.)` rely on.)
 */
export function compilePolicyPattern(pattern: string): NameTest | undefined {
  const flags = pattern.startsWith('(?i)') ? 'i' : '';
  const source = pattern.replace(/^\(\?i\)/, '').replace(/\\./g, (escape) => PCRE_ANCHORS[escape] ?? escape);
  let native: RegExp;
  try {
    native = new RegExp(source, flags);
  } catch {
    return undefined;
  }
  const tokens: string[] = source.match(TOKEN) ?? [];
  return isCheap(tokens) ? (name) => name.length <= 255 && native.test(name) : withoutBacktracking(tokens, flags);
}

const PCRE_ANCHORS: Record<string, string> = { '\\A': '^', '\\z': '$', '\\Z': '$' };

function isCheap(tokens: string[]): boolean {
  const quantifiers = tokens.flatMap((token, at) => (QUANTIFIER.test(token) ? at : []));
  const groups = tokens.filter((token) => token === ')').length;
  return quantifiers.length <= 2 && groups <= 3 && quantifiers.every((at) => tokens[at - 1] !== ')');
}

/** Follows all ways through the pattern at once, as sets of positions. Past the work limit nothing matches, as in PCRE. */
function withoutBacktracking(tokens: string[], flags: string): NameTest {
  let next = 0;
  let work = 0;

  const choice = (): Part => {
    const branches: Part[][] = [[]];
    for (let token = tokens[next++]; token !== undefined && token !== ')'; token = tokens[next++]) {
      const parts = branches.at(-1)!;
      if (token === '|') branches.push([]);
      else if (QUANTIFIER.test(token)) parts.push(repeat(parts.pop()!, token));
      else parts.push(token.startsWith('(') ? group(token, choice()) : atom(token));
    }
    return (name, starts) =>
      new Set(branches.flatMap((parts) => [...parts.reduce((at, part) => part(name, at), starts)]));
  };

  const atom = (token: string): Part => {
    const expression = new RegExp(token, `y${flags}`);
    return (name, starts) => {
      const ends = new Set<number>();
      for (const start of starts) {
        expression.lastIndex = start;
        if (++work < WORK_LIMIT && expression.test(name)) ends.add(expression.lastIndex);
      }
      return ends;
    };
  };

  const repeat = (part: Part, token: string): Part => {
    const [, from, comma, to] = QUANTIFIER.exec(token)!;
    const least = Number(from ?? token.startsWith('+'));
    const most = from === undefined ? (token.startsWith('?') ? 1 : Infinity) : comma ? Number(to || Infinity) : least;
    return (name, starts) => {
      const ends = new Set<number>();
      for (let times = 0, at = starts; at.size > 0 && ++work < WORK_LIMIT; times++) {
        if (times >= least) at = new Set([...at].filter((end) => !ends.has(end) && ends.add(end)));
        if (times === most) break;
        at = part(name, at);
      }
      return ends;
    };
  };

  const whole = choice();
  return (name) => {
    work = 0;
    return name.length <= 255 && whole(name, positionsIn(name)).size > 0 && work < WORK_LIMIT;
  };
}

function group(opening: string, inside: Part): Part {
  if (!/[=!]$/.test(opening)) return inside;
  const holds = (name: string, at: number): boolean =>
    opening.includes('<') ? inside(name, positionsIn(name)).has(at) : inside(name, new Set([at])).size > 0;
  return (name, starts) => new Set([...starts].filter((at) => holds(name, at) === opening.endsWith('=')));
}

function positionsIn(name: string): Set<number> {
  return new Set(Array(name.length + 1).keys());
}
