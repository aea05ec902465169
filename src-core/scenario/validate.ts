import * as v from 'valibot';
import { InputError } from './input-error.ts';

/** Parses `input`, or throws a sentence about the first thing wrong with it. `place` is its path in the file. */
export function validate<Schema extends v.GenericSchema>(
  schema: Schema,
  input: unknown,
  place: () => string,
): v.InferOutput<Schema> {
  const result = v.safeParse(schema, input, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const path = (issue.path ?? []).map(({ key }) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`));
  throw new InputError(`${(place() + path.join('')).replace(/^\./, '')} ${complaint(issue)}.`);
}

function complaint({ message, expected, received }: v.BaseIssue<unknown>): string {
  if (message.startsWith('must') || message.startsWith('is')) return message;
  if (received === 'undefined') return 'is missing';
  return `must be ${inWords(expected ?? '')}, not ${inWords(received.slice(0, 60))}`;
}

const TYPE_WORDS = new Map([
  ['string', 'text'],
  ['number', 'a number'],
  ['boolean', 'true or false'],
  ['Object', 'an object'],
  ['Array', 'a list'],
]);

function inWords(types: string): string {
  const choices = types
    .replace(/^\((.*)\)$/, '$1')
    .replace(/[()]/g, '')
    .split(' | ');
  return new Intl.ListFormat('en', { type: 'disjunction' }).format(choices.map((type) => TYPE_WORDS.get(type) ?? type));
}
