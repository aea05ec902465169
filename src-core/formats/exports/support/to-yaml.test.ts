import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { AWKWARD_NAMES } from '../testing/scenarios.ts';
import { toYaml } from './to-yaml.ts';

const text = fc.constantFrom(
  ...AWKWARD_NAMES,
  'No',
  'NULL',
  '~',
  '<<',
  '1e3',
  'E-1',
  '0x1f',
  '- a',
  'a: b',
  'k'.repeat(1025),
);

test.each(['1.1', '1.2'])('any JSON data reads back the same as YAML %s', (version) => {
  const value = fc.oneof(text, fc.jsonValue(), fc.array(fc.dictionary(text, fc.jsonValue({ maxDepth: 2 }))));
  fc.assert(
    fc.property(fc.dictionary(text, value, { maxKeys: 4 }), (data) => {
      expect(JSON.stringify(parse(toYaml(data), { version }))).toBe(JSON.stringify(data));
    }),
  );
});

test('nests by two spaces, and leaves out what is undefined', () => {
  const data = { a: [{ b: 1, c: [[true], []] }], d: { e: undefined }, f: undefined };
  expect(toYaml(data)).toBe('a:\n  - b: 1\n    c:\n      - - true\n      - []\nd: {}\n');
});
