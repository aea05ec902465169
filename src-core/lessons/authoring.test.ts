import { describe, expect, test } from 'vitest';
import { plainText } from '../explain/sentence.ts';
import { loadScenario } from '../scenario/load.ts';
import { BLANK_MESSAGE } from '../scenario/model.ts';
import { answerPrediction } from './answer-prediction.ts';
import { COURSE } from './course/index.ts';
import { consumer, publish, queues, type CanvasDraft } from './drafts.ts';
import { newStep, questionFromRun, rearranged } from './edit-steps.ts';
import { judgeBuild } from './judge-build.ts';
import { layOutLesson } from './lay-out-lesson.ts';
import { startingCanvas, type BuildStep, type PredictStep } from './steps.ts';
import { trialFromRun } from './trial-from-run.ts';

const hostOf = (canvas: CanvasDraft) => loadScenario(canvas).scenario.hosts[0];
const lesson = (id: string) => COURSE.find((each) => each.id === id)!.scenario;

describe('rearranging steps', () => {
  const scenario = lesson('topic-hash');

  test.each([[[1, 0, 2, 3, 4]], [[0, 1, 3, 2, 4]], [[0, 1, 3, 4]]])('to %j keeps what each starts from', (order) => {
    const changed = { ...scenario, lesson: { summary: '', steps: rearranged(scenario, order) } };
    expect(order.map((_, at) => startingCanvas(changed, at))).toEqual(order.map((at) => startingCanvas(scenario, at)));
  });

  test('leaves a step carrying on from the one it still follows', () => {
    expect(rearranged(scenario, [0, 1, 4])[1]!.canvas).toBeUndefined();
  });
});

test('a run becomes a question about its last message, which its later steps still name', () => {
  const host = hostOf({
    queues: queues('jobs'),
    consumers: [consumer('worker', 'jobs', { on_delivery: 'hold' })],
    steps: [
      { ...publish('', 'jobs'), id: 'message' },
      { ...publish('', 'jobs'), id: 'last' },
      { do: 'ack', consumer: 'worker', message: 'last' },
      { do: 'disconnect', consumer: 'worker' },
    ],
  });
  const step = { ...newStep('predict', host, BLANK_MESSAGE), ...questionFromRun(host.steps), ask: 'holding' };
  const { answer, mistakes } = answerPrediction(host, step as PredictStep, ['jobs'], 0);
  expect(answer).toEqual([]);
  expect(plainText(mistakes[0]!.reasons[0]!)).toBe('The message arrived in "jobs".');
  expect(questionFromRun([])).toBeUndefined();
});

test('a trial taken from a run passes on that canvas and fails without its consumer', () => {
  const canvas = { queues: queues('jobs'), steps: [publish('', 'jobs')] };
  const solved = hostOf({ ...canvas, consumers: [consumer('worker', 'jobs')] });
  const step = { ...newStep('build', solved, BLANK_MESSAGE), trials: [trialFromRun(solved, solved.steps, 0)] };
  expect(judgeBuild(solved, step as BuildStep, 0).solved).toBe(true);
  expect(judgeBuild(hostOf(canvas), step as BuildStep, 0).solved).toBe(false);
  expect(() => trialFromRun(solved, [], 0)).toThrow('Publish some messages first');
});

test('a challenge’s own message is the counter-example where it goes wrong', () => {
  const step = lesson('fanout').lesson!.steps[2] as BuildStep;
  expect(judgeBuild(step.canvas!, step, 0).checks[0]!.message?.routing_key).toBe('milk');
});

test('a queue without a binding is laid out in line with the bound ones', () => {
  const { positions } = layOutLesson(lesson('fanout')).lesson!.steps[0]!.canvas!;
  expect(positions.get('queue:stadium')!.x).toBe(positions.get('queue:website')!.x);
});
