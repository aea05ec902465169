import { describe, expect, it } from 'vitest';
import { findProblems } from '../../analysis/find-problems.ts';
import { Router } from '../../routing/router.ts';
import { practiceQuestion } from './index.ts';

describe.each(['topic', 'headers'] as const)('%s practice', (kind) => {
  const questions = Array.from({ length: 300 }, (_, seed) => practiceQuestion(kind, seed));
  const answers = questions.map(({ hosts, lesson }) => {
    const { exchange, routing_key, headers } = lesson!.steps[0]!.message!;
    return new Router(hosts[0]).route(exchange, routing_key, headers).sort();
  });

  it('gives the same question for a seed, and another for the next', () => {
    expect(practiceQuestion(kind, 7)).toEqual(questions[7]);
    expect(new Set(questions.map(({ hosts }) => JSON.stringify(hosts[0].bindings))).size).toBe(questions.length);
  });

  it('has every answer but all and none', () => {
    expect(new Set(answers.map(({ length }) => length))).toEqual(new Set([1, 2, 3]));
    expect(new Set(answers.map(String)).size).toBe(14);
  });

  it('draws nothing that RabbitMQ would refuse', () => {
    expect(
      questions.flatMap(({ hosts }) => findProblems(hosts[0])).filter(({ severity }) => severity === 'error'),
    ).toEqual([]);
  });

  it('has four different bindings, each with a wildcard or several conditions', () => {
    for (const { hosts } of questions) {
      const { bindings } = hosts[0];
      expect(new Set(bindings.map((each) => each.routing_key + JSON.stringify(each.arguments))).size).toBe(4);
      expect(
        bindings.filter((each) => /[*#]/.test(each.routing_key) || Object.keys(each.arguments).length > 2),
      ).toHaveLength(4);
    }
  });
});
