import { buildGraph, builtInUses } from '../graph/graph.ts';
import { layOut } from '../layout/layout.ts';
import { nodeId, type Binding, type Host, type LessonStep, type Scenario, type Step } from '../scenario/model.ts';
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

/**
 * Leaves room for what the steps played on it will add: the default exchange, and the bindings to be drawn. A queue that
 * nothing feeds stands with the others, or its place would answer the question.
 */
function placed(canvas: Host, steps: readonly LessonStep[]): Host {
  if (canvas.positions.size > 0) return canvas;
  const messages = steps.flatMap(({ message }) => message ?? []);
  const sent = messages.map((message): Step => ({ do: 'publish', id: '', ...message }));
  const uses = builtInUses({ steps: [...canvas.steps, ...sent] });
  const drawn = buildGraph(canvas, uses);
  const linked = new Set([...drawn.edges.values()].flatMap(({ from, to }) => [from, to]));

  const toCome: Binding[] = [];
  let source = messages[0]?.exchange;
  for (const { id, kind, name } of drawn.nodes.values()) {
    if (source === undefined || linked.has(id) || id === nodeId('exchange', source)) continue;
    if (kind !== 'queue' && kind !== 'exchange') continue;
    toCome.push({
      source,
      destination: name,
      destination_type: kind,
      routing_key: ROOM_FOR_KEY,
      arguments: EMPTY_TABLE,
    });
    if (kind === 'exchange') source = name;
  }
  return { ...canvas, positions: layOut(buildGraph({ ...canvas, bindings: [...canvas.bindings, ...toCome] }, uses)) };
}
