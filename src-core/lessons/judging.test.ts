import { describe, expect, it } from 'vitest';
import { plainText } from '../explain/sentence.ts';
import { Router } from '../routing/router.ts';
import { InputError } from '../scenario/input-error.ts';
import { loadScenario } from '../scenario/load.ts';
import { hostOf } from '../testing/hosts.ts';
import { answerPrediction } from './answer-prediction.ts';
import { bind, consumer, message, oneExchange, publish, queues, wants } from './drafts.ts';
import { goalFromCanvas } from './goal-from-canvas.ts';
import { judgeBuild } from './judge-build.ts';

const stepOf = (step) => loadScenario({ lesson: { steps: [step] } }).scenario.lesson.steps[0];
const judged = (canvas, step) => judgeBuild(hostOf(canvas), stepOf({ kind: 'build', ...step }), 0);
const complaints = ({ checks }) => checks.filter(({ passed }) => !passed).map(({ sentence }) => plainText(sentence));

describe('a goal', () => {
  const step = { goals: [{ exchange: 'x', queues: [wants('q', 'user.#')] }] };
  const boundWith = (...keys) => ({
    ...oneExchange('x', 'topic', { q: '' }),
    bindings: keys.map((key) => bind('x', 'q', key)),
  });

  it('accepts any solution that routes alike, and other queues beside it', () => {
    expect(judged(boundWith('user', 'user.*.#'), step).solved).toBe(true);
    expect(judged(oneExchange('x', 'topic', { q: 'user.#', spare: '#' }), step).solved).toBe(true);
  });

  it.each([
    [['user', 'user.*', 'user.*.*'], [], 'should reach "q", but does not'],
    [['#.user.#'], ['q'], 'reaches "q", but should not'],
  ])('gives a message that shows why %j is wrong', (keys, reached, words) => {
    const [check] = judged(boundWith(...keys), step).checks;
    expect(plainText(check.sentence)).toContain(words);
    expect(new Router(hostOf(boundWith(...keys))).route(check.message.exchange, check.message.routing_key)).toEqual(
      reached,
    );
    expect(/^user(\.|$)/.test(check.message.routing_key)).toBe(reached.length === 0);
  });

  it('works on a built-in exchange', () => {
    const goals = [{ exchange: 'amq.direct', queues: [wants('q', 'a')] }];
    const solvedBy = (key) =>
      judged({ queues: queues('q'), bindings: [bind('amq.direct', 'q', key)] }, { goals }).solved;
    expect([solvedBy('a'), solvedBy('b')]).toEqual([true, false]);
  });

  it('is not met by what RabbitMQ would refuse', () => {
    expect(complaints(judged(boundWith('user.#.#.#'), step))).toEqual([expect.stringContaining('#')]);
  });

  it('says what is missing', () => {
    expect(complaints(judged({ queues: queues('q') }, step))).toEqual([expect.stringContaining('no exchange "x"')]);
    expect(complaints(judged({ exchanges: [{ name: 'x' }] }, step))).toEqual(['There is no queue "q".']);
  });
});

describe('a goal made from a canvas', () => {
  const withAlternate = {
    exchanges: [
      { name: 'x', arguments: { 'alternate-exchange': 'spare' } },
      { name: 'spare', type: 'fanout' },
    ],
    queues: queues('a', 'rest'),
    bindings: [bind('x', 'a', 'one'), bind('x', 'rest', 'two'), bind('spare', 'rest')],
  };

  it.each([
    oneExchange('x', 'direct', { a: 'one', b: '' }),
    oneExchange('x', 'fanout', { a: 'ignored' }),
    oneExchange('x', 'topic', { a: '*.b', b: '#.c' }),
    oneExchange('x', 'headers', { a: { 'x-match': 'any', n: 1, m: 2 }, b: { n: null } }),
    withAlternate,
  ])('is met by that canvas, and not with a binding less (%#)', (canvas) => {
    const goals = [goalFromCanvas(hostOf(canvas), 'x')];
    expect(complaints(judged(canvas, { goals }))).toEqual([]);
    expect(judged({ ...canvas, bindings: canvas.bindings.slice(1) }, { goals }).solved).toBe(false);
  });

  it('is refused when a goal cannot say it', () => {
    expect(() => goalFromCanvas(hostOf(oneExchange('x', 'direct', { a: '#' })), 'x')).toThrow('read as a pattern');
    expect(() => goalFromCanvas(hostOf({}), 'x')).toThrow(InputError);
  });
});

describe('a trial', () => {
  const step = { trials: [{ steps: [publish('', 'q')], counts: [{ kind: 'consumer', name: 'c', count: 2 }] }] };
  const withConsumer = (settings) => ({ queues: queues('q'), consumers: [consumer('c', 'q', settings)] });

  it('says which count is off', () => {
    expect(complaints(judged(withConsumer(), step))).toEqual(['"c" gets 1 delivery, but should have 2.']);
  });

  it('fails an endless loop instead of hanging', () => {
    expect(complaints(judged(withConsumer({ on_delivery: 'requeue' }), step))[0]).toContain('Endless loop');
  });
});

describe('a prediction', () => {
  const answered = (canvas, step, picks) =>
    answerPrediction(hostOf(canvas), stepOf({ kind: 'predict', ...step }), picks, 0);

  it('follows the learner’s canvas, and explains picks and omissions', () => {
    const verdict = answered(
      oneExchange('x', 'topic', { a: 'one.*', b: 'two.*' }),
      { message: message('x', 'one.more') },
      ['b'],
    );
    expect(verdict).toMatchObject({
      answer: ['a'],
      mistakes: [
        { name: 'a', picked: false },
        { name: 'b', picked: true },
      ],
    });
    expect(verdict.mistakes[1].reasons.map(plainText).join(' ')).toContain('"two"');
    expect(structuredClone(verdict)).toEqual(verdict);
  });

  it('can answer the message by hand', () => {
    const canvas = { queues: queues('q'), consumers: [consumer('c', 'q', { on_delivery: 'hold' })] };
    const after = [
      { do: 'ack', consumer: 'c', message: 'message' },
      { do: 'disconnect', consumer: 'c' },
    ];
    const step = { message: message('', 'q'), ask: 'holding', after };
    expect(answered(canvas, step, []).correct).toBe(true);
    expect(() => answered({ queues: queues('q') }, step, [])).toThrow('there is no consumer "c"');
  });
});
