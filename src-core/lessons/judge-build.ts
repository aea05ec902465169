import { findProblems } from '../analysis/find-problems.ts';
import { runTests } from '../analysis/run-tests.ts';
import { counted, say, type Sentence } from '../explain/sentence.ts';
import { InputError } from '../scenario/input-error.ts';
import type { Host } from '../scenario/model.ts';
import { checkGoal } from './check-goal.ts';
import { play, type Played } from './play.ts';
import { trialScript, type BuildStep, type Check, type Trial } from './steps.ts';

export interface BuildVerdict {
  readonly solved: boolean;
  /** The step's goals, tests and trials, then anything on the canvas that RabbitMQ would refuse. */
  readonly checks: readonly Check[];
}

export function judgeBuild(host: Host, step: BuildStep, seed: number): BuildVerdict {
  const checks: Check[] = [
    ...step.goals.flatMap((goal) => checkGoal(host, goal, step.message)),
    ...runTests({ ...host, tests: step.tests }, seed),
    ...step.trials.map((trial, at) => ({
      title: trial.name ? [trial.name] : say`Trial ${at + 1}`,
      ...checkTrial(host, trial, seed),
      script: trialScript(trial),
    })),
    ...findProblems({ ...host, steps: [], tests: [] })
      .filter(({ severity }) => severity === 'error')
      .map(({ sentence }) => ({ title: say`RabbitMQ would accept it`, passed: false, sentence })),
  ];
  return { solved: checks.every(({ passed }) => passed), checks };
}

function checkTrial(host: Host, trial: Trial, seed: number): Omit<Check, 'title'> {
  try {
    const played = play(host, trialScript(trial), seed);
    const results = trial.counts.map((wanted) => checkCount(host, played, wanted));
    return {
      passed: results.every(({ passed }) => passed),
      sentence: results.flatMap(({ sentence }, at) => (at === 0 ? sentence : [' ', ...sentence])),
    };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { passed: false, sentence: [error.message] };
  }
}

function checkCount(
  host: Host,
  { ready, deliveries }: Played,
  { kind, name, count }: Trial['counts'][number],
): { passed: boolean; sentence: Sentence } {
  if (!host[`${kind}s`].some((item) => item.name === name))
    return { passed: false, sentence: say`There is no ${[kind]} ${name}.` };
  const actual =
    kind === 'queue' ? ready.get(name)?.length : deliveries.filter(({ consumer }) => consumer === name).length;
  if (actual === undefined) return { passed: false, sentence: say`${name} has been deleted by the end.` };
  const fact =
    kind === 'queue'
      ? say`${name} ends with ${[counted(actual, 'ready message')]}`
      : say`${name} gets ${[counted(actual, 'delivery', 'deliveries')]}`;
  return {
    passed: actual === count,
    sentence: actual === count ? say`${fact}.` : say`${fact}, but should have ${count}.`,
  };
}
