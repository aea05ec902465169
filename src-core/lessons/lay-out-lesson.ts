import { buildGraph, builtInUses } from '../graph/graph.ts';
import { layOut } from '../layout/layout.ts';
import type { Binding, Host, LessonStep, Scenario, Step } from '../scenario/model.ts';
import { EMPTY_TABLE } from '../scenario/table.ts';
import { startingCanvas } from './steps.ts';

/** As long as a key that a learner is likely to type. */
const ROOM_FOR_KEY = 'x'.repeat(12);

/** Gives positions to each canvas that has none, and the first step a canvas of its own to come back to. */
export function layOutLesson(scenario: Scenario): Scenario {
  const { steps } = scenario.lesson!;
  const laidOut = steps.map((step, at) => {
    if (at > 0 && !step.canvas) return step;
    const end = steps.findIndex(({ canvas }, other) => other > at && canvas);
    return { ...step, canvas: placed(startingCanvas(scenario, at), steps.slice(at, end < 0 ? undefined : end)) };
  });
  return { ...scenario, lesson: { ...scenario.lesson!, steps: laidOut } };
}

/** Leaves room for what the steps played on it will add: the default exchange, and the bindings to be drawn. */
function placed(canvas: Host, steps: readonly LessonStep[]): Host {
  if (canvas.positions.size > 0) return canvas;
  const sent = steps.flatMap(({ message }): Step[] => (message ? [{ do: 'publish', id: '', ...message }] : []));
  const toCome = steps
    .flatMap((step) => (step.kind === 'build' ? step.goals : []))
    .flatMap(({ exchange }) =>
      canvas.queues
        .filter(({ name }) => !canvas.bindings.some(({ destination }) => destination === name))
        .map(({ name }) => bindingTo(name, exchange)),
    );
  const graph = buildGraph(
    { ...canvas, bindings: [...canvas.bindings, ...toCome] },
    builtInUses({ steps: [...canvas.steps, ...sent] }),
  );
  return { ...canvas, positions: layOut(graph) };
}

function bindingTo(destination: string, source: string): Binding {
  return { source, destination, destination_type: 'queue', routing_key: ROOM_FOR_KEY, arguments: EMPTY_TABLE };
}
