import { InputError } from './input-error.ts';
import { LIMITS, TOO_LARGE } from './limits.ts';

// Browsers, workers and Node all have these, but the language's own types do not.
declare const TextDecoder: new (encoding: string, options: { fatal: boolean }) => { decode(bytes: Uint8Array): string };
declare const TextEncoder: new () => { encode(text: string): Uint8Array };

export const NOT_UTF8 = 'The file is not UTF-8 text: it may be UTF-16, Latin-1 or compressed. Save it as UTF-8 JSON.';

/** A file's text. Other encodings are refused, because reading them loosely would change names without a word. */
export function decodeFile(bytes: Uint8Array): string {
  if (bytes.length > LIMITS.bytes) throw new InputError(`The file ${TOO_LARGE}.`);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new InputError(NOT_UTF8);
  }
}

/** The text with one character for each of its bytes. */
export function asBytes(text: string): string {
  return text.replace(/\P{ASCII}/gu, (character) => String.fromCharCode(...new TextEncoder().encode(character)));
}
