import { printParseErrorCode, visit } from 'jsonc-parser';
import { InputError } from './input-error.ts';
import { LIMITS, TOO_LARGE } from './limits.ts';

const SYNTAX_ERRORS: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  PropertyNameExpected: 'a name in double quotes should be here',
  ValueExpected: 'a value should be here',
  ColonExpected: 'a colon is missing',
  CommaExpected: 'a comma is missing',
  CloseBraceExpected: 'a } is missing',
  CloseBracketExpected: 'a ] is missing',
  EndOfFileExpected: 'there is more text after the end',
  UnexpectedEndOfString: 'a closing quote is missing',
  InvalidEscapeCharacter: 'a backslash in a string must be doubled',
};

/** Parses JSON as people save it: with or without comments and trailing commas. */
export function parseJson(text: string): unknown {
  if (text.length > LIMITS.bytes) throw new InputError(`The file ${TOO_LARGE}.`);
  checkStructure(text);
  try {
    return JSON.parse(text);
  } catch {
    if (text.trim() === '') throw new InputError('The file is empty.');
    if (/^\s*</.test(text))
      throw new InputError('This is an HTML or XML page, not JSON. It may be an error or login page.');
    if (text.includes('\0')) throw new InputError('The file is UTF-16 or binary. Save it as UTF-8 and try again.');
    return JSON.parse(withoutRelaxedSyntax(text));
  }
}

const QUOTE = 34;
const BACKSLASH = 92;
const MOST_CONTAINERS = 8 * LIMITS.items;

/** Refuses what would exhaust the stack or the heap before any of it is built. */
function checkStructure(text: string): void {
  let depth = 0;
  let containers = 0;
  let inString = false;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (inString) {
      if (code === BACKSLASH) at++;
      else if (code === QUOTE || code === 10) inString = false;
    } else if (code === QUOTE) inString = true;
    else if (code === 93 || code === 125) depth--;
    else if (code === 91 || code === 123) {
      if (++depth > LIMITS.nesting)
        throw new InputError(`Values are nested more than ${LIMITS.nesting} deep at ${place(text, at)}.`);
      if (++containers > MOST_CONTAINERS)
        throw new InputError(`The file has more than ${MOST_CONTAINERS.toLocaleString('en')} objects and lists.`);
    }
  }
}

function withoutRelaxedSyntax(text: string): string {
  const cuts: [offset: number, length: number][] = [];
  let comma: number | undefined;
  const onValue = (): void => void (comma = undefined);
  const onClose = (): void => {
    if (comma !== undefined) cuts.push([comma, 1]);
    comma = undefined;
  };
  visit(
    text,
    {
      onComment: (offset, length) => void cuts.push([offset, length]),
      onSeparator: (character, offset) => void (comma = character === ',' ? offset : undefined),
      onLiteralValue: onValue,
      onObjectBegin: onValue,
      onArrayBegin: onValue,
      onObjectEnd: onClose,
      onArrayEnd: onClose,
      onError(code, offset, length) {
        const name = printParseErrorCode(code);
        if (
          offset > 0 &&
          /^\s*$/.test(text.slice(offset + length)) &&
          name !== 'EndOfFileExpected' &&
          !/[}\]]/.test(text.charAt(offset))
        ) {
          throw new InputError(
            `The file is cut short: it ends at ${place(text, text.trimEnd().length)}, in the middle of the JSON.`,
          );
        }
        const cause =
          SYNTAX_ERRORS[name] ?? `${JSON.stringify(text.slice(offset, offset + Math.min(length, 30)))} is unexpected`;
        throw new InputError(`This is not valid JSON at ${place(text, offset)}: ${cause}.`);
      },
    },
    { allowTrailingComma: true },
  );
  let kept = '';
  let from = 0;
  for (const [offset, length] of cuts.sort(([a], [b]) => a - b)) {
    kept += text.slice(from, offset);
    from = offset + length;
  }
  return kept + text.slice(from);
}

function place(text: string, offset: number): string {
  const before = text.slice(0, offset);
  return `line ${before.split('\n').length}, column ${offset - before.lastIndexOf('\n')}`;
}
