import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { compilePolicyPattern } from './policy-pattern.ts';

const { pattern } = fc.letrec((tie) => ({
  pattern: fc
    .array(fc.array(tie('part'), { maxLength: 3 }), { minLength: 1, maxLength: 2 })
    .map((branches) => branches.map((parts) => parts.join('')).join('|')),
  part: fc.oneof(
    { maxDepth: 2 },
    fc
      .tuple(fc.constantFrom('a', 'b', '.', '\\.', '[ab]', '[^a]', '\\w'), tie('quantifier'))
      .map((parts) => parts.join('')),
    fc.constantFrom('^', '$', '\\b'),
    fc
      .tuple(fc.constantFrom('(', '(?:'), tie('pattern'), fc.constant(')'), tie('quantifier'))
      .map((parts) => parts.join('')),
    fc
      .tuple(fc.constantFrom('(?=', '(?!', '(?<=', '(?<!'), tie('pattern'), fc.constant(')'))
      .map((parts) => parts.join('')),
  ),
  quantifier: fc.constantFrom('', '', '*', '+', '?', '*?', '{2}', '{1,2}', '{2,}', '{0}'),
}));

describe('a policy pattern', () => {
  it('matches what the built-in engine matches', () => {
    const names = fc.array(fc.string({ unit: fc.constantFrom('a', 'b', '.'), maxLength: 6 }), { minLength: 5 });
    fc.assert(
      fc.property(pattern, names, (source, names) => {
        expect(names.filter(compilePolicyPattern(source))).toEqual(
          names.filter((name) => new RegExp(source).test(name)),
        );
      }),
      { numRuns: 700 },
    );
  });

  // The answers are those of RabbitMQ 4.3.6.
  it.each([
    ['^.$', ''],
    ['^..$', 'AB É a1 a] ab é'],
    ['^\\w+$', 'AB a1 aab ab axb'],
    ['(?i)é', 'é'],
    ['^(?i)ab$', 'AB ab'],
    ['^[[:alpha:]][[:digit:]]$', 'a1'],
    ['^\\Qa.b\\E$', 'a.b'],
    ['^a++b', 'aab ab'],
    ['^(?>a+)b', 'aab ab'],
    ['^(?P<x>a)b', 'ab'],
    ['^a[]]$', 'a]'],
    ['^a{,2}b$', 'aab ab'],
  ])('%s is read as a broker reads it', (source, matched) => {
    const names = ['AB', 'É', 'a-b', 'a.b', 'a1', 'a]', 'aab', 'ab', 'axb', 'é'];
    expect(names.filter(compilePolicyPattern(source)).join(' ')).toBe(matched);
  });

  it.each([
    '^(a+)+$',
    '^(a|a)*$',
    '^(a|aa)+$',
    '(.*){20}b',
    '.*.*.*.*.*.*.*b',
    `${'a?'.repeat(60)}${'a'.repeat(60)}b`,
    `${'(a|a)'.repeat(60)}b`,
    '((a{0,9999}){9999}){9999}b',
    `${'(?<='.repeat(20)}${')'.repeat(20)}b`,
  ])('%s comes to an end', (source) => {
    expect(compilePolicyPattern(source)(`${'a'.repeat(254)}!`)).toBe(false);
  });

  it('still matches where backtracking would not end', () => {
    expect(compilePolicyPattern('^(a+)+$')('a'.repeat(255))).toBe(true);
  });

  it.each([
    ['an open group', '(a'],
    ['a glob', '*.orders'],
    ['a Unicode property', '\\p{Lu}'],
    ['groups nested too deep', '('.repeat(5000) + ')'.repeat(5000)],
    ['a back reference among nested repeats', '(a+)+\\1'],
  ])('is unreadable with %s', (_, source) => {
    expect(compilePolicyPattern(source)).toBeUndefined();
  });

  it('never throws', () => {
    const source = fc.string({ unit: fc.constantFrom(...'()[]{}?*+|^$\\<>=!:,1aiPQEké\n'.split('')), maxLength: 12 });
    fc.assert(
      fc.property(source, (text) => {
        expect(() => compilePolicyPattern(`${text}(a+)*`)?.('aa1')).not.toThrow();
      }),
      { numRuns: 5000 },
    );
  });
});
