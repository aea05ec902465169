import { toJavaScriptTokens } from './pcre-syntax.ts';
import { asBytes } from './utf8.ts';

export type NameTest = (name: string) => boolean;

/** From the positions where a part of a pattern may start, the positions where it may end. */
type Part = (name: string, starts: Set<number>) => Set<number>;

const QUANTIFIER = /^(?:\{(\d+)(,?)(\d*)\}|[*+?])/;
const LONGEST_NAME = 255;
const WORK_LIMIT = 200_000;

/**
 * A policy's pattern as a test, or undefined when it is not a regular expression that Warren can read.
 * The built-in engine backtracks, and `^(a+)+$` would take it years, so it only gets patterns that are plainly cheap.
 * (Linear-time libraries have no lookahead, which real policies such as `^(?!amq\.)` rely on.)
 */
export function compilePolicyPattern(pattern: string): NameTest | undefined {
  // RabbitMQ matches bytes, so `.` takes half of an é.
  const { tokens, flags } = toJavaScriptTokens(asBytes(pattern)) ?? {};
  if (!tokens) return undefined;
  let native: RegExp;
  try {
    native = new RegExp(tokens.join(''), flags);
  } catch {
    return undefined;
  }
  const cheap = isCheap(tokens);
  if (!cheap && tokens.some((token) => /^\\[1-9k]/.test(token))) return undefined;
  const test: NameTest = cheap ? (name) => native.test(name) : withoutBacktracking(tokens, native.flags);
  return (name) => {
    const bytes = asBytes(name);
    return bytes.length <= LONGEST_NAME && test(bytes);
  };
}

/** Whether backtracking has few ways to try from each start, whatever the name. */
function isCheap(tokens: readonly string[]): boolean {
  const count = (wanted: string): number => tokens.filter((token) => token === wanted).length;
  let ways = (count('|') + 1) ** (count(')') + 1);
  tokens.forEach((token, at) => {
    if (token.startsWith('?')) ways *= 2;
    else if (QUANTIFIER.test(token)) ways *= tokens[at - 1] === ')' ? Infinity : LONGEST_NAME;
  });
  return ways <= LONGEST_NAME ** 2 && tokens.length <= 4000;
}

/** Follows all ways through the pattern at once, as sets of positions. Past the work limit nothing matches, as in PCRE. */
function withoutBacktracking(tokens: readonly string[], flags: string): NameTest {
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
    return (name, starts) => {
      const ends = new Set<number>();
      for (const parts of branches) {
        if ((work += starts.size) >= WORK_LIMIT) break;
        let at = starts;
        for (let done = 0; done < parts.length && at.size > 0; done++) at = parts[done]!(name, at);
        for (const end of at) ends.add(end);
      }
      return ends;
    };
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
    return whole(name, positionsIn(name)).size > 0 && work < WORK_LIMIT;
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
