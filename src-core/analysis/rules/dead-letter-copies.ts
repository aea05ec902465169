import { nameList, say } from '../../explain/sentence.ts';
import type { Address } from '../../routing/trace.ts';
import { EMPTY_TABLE } from '../../scenario/table.ts';
import { cached } from '../cached.ts';
import { DEAD_LETTER_TOPIC, deadLetter, deathExample, deaths, type Death } from '../dead-letters.ts';
import { describeExchange } from '../describe-message.ts';
import { deadLetterTo, fix } from '../fix.ts';
import { aboutNode, type Problem } from '../problem.ts';
import type { Place } from '../routes.ts';
import type { Survey } from '../survey.ts';

/** What people add to a queue's name to name its dead-letter queue. */
const AFFIX =
  /(?:^|[._:-])(?:dead[._-]?letters?|dead|dl[qx]?|errors?|failed|retry|wait|parking|parked|queue|q)(?=$|[._:-])/gi;

const serviceOf = (queue: string): string => queue.replace(AFFIX, '').replace(/^[._:-]/, '');

export function* deadLetterCopies(survey: Survey): Generator<Problem> {
  const all = deaths(survey);
  const users = new Map<Place, Set<string>>();
  const origins = new Map<Place, Set<Place>>();
  for (const { queue, exchange, earlier } of all) {
    cached(users, exchange, () => new Set<string>()).add(serviceOf(queue.name));
    if (earlier[0]) cached(origins, queue, () => new Set<Place>()).add(earlier[0].queue);
  }
  const reported = new Set<Place>();
  for (const death of all) {
    const { queue, exchange, earlier, targets } = death;
    if (targets.size < 2 || reported.has(queue)) continue;
    const problem = survey.decide(queue, DEAD_LETTER_TOPIC, () =>
      earlier.length > 0
        ? repeatedDelivery(survey, death, origins.get(queue)!.size === 1)
        : sharedExchange(survey, death, users.get(exchange)!),
    );
    if (!problem) continue;
    reported.add(queue);
    yield problem;
  }
}

/** A retry that returns through the first exchange also goes to every other queue that already had the message. */
function repeatedDelivery(survey: Survey, death: Death, servesOneQueue: boolean): Problem | undefined {
  const { queue, exchange, entrance, earlier, targets } = death;
  const origin = earlier[0]!.queue;
  if (!targets.has(origin)) return undefined;
  for (const [other, messages] of targets) {
    if (other === origin || other === queue) continue;
    const twice = survey.logic.and([targets.get(origin)!, messages, survey.reaching(entrance, other, messages)]);
    const example = deathExample(
      survey,
      death,
      twice,
      (queues) => queues.includes(origin.name) && queues.includes(other.name),
    );
    if (example)
      return {
        code: 'dead-letter-copied',
        severity: 'warning',
        ...aboutNode('queue', queue.name),
        sentence: say`When ${queue.name} sends a message back to ${origin.name}, ${describeExchange(exchange.name)} also copies it to ${other.name}, which then gets it again on every retry.`,
        example,
        fix: servesOneQueue
          ? fix(say`Send it back to ${origin.name} only`, ...deadLetterTo(queue.name, origin.name))
          : undefined,
      };
  }
  return undefined;
}

/** Several services dead-letter to one exchange, and it cannot tell their messages apart. */
function sharedExchange(survey: Survey, death: Death, services: ReadonlySet<string>): Problem | undefined {
  const { logic } = survey;
  const { queue, exchange, targets } = death;
  if (services.size < 2) return undefined;
  const service = serviceOf(queue.name);
  const isForeign = (name: string): boolean => serviceOf(name) !== service && services.has(serviceOf(name));
  const places = [...targets.keys()].sort((a, b) => Number(isForeign(b.name)) - Number(isForeign(a.name)));
  for (const [at, place] of places.entries()) {
    logic.work.spend(places.length);
    const others = logic.or(places.slice(at + 1).map((other) => targets.get(other)!));
    const twice = logic.and([targets.get(place)!, others]);
    const example = deathExample(survey, death, twice, (queues) => queues.length > 1);
    if (!example) continue;
    const copies = survey.follow(deadLetter(death, example)).queues;
    const isMistake = copies.some(isForeign) || mixesUp(survey, death, example, copies);
    const own = copies.filter((name) => name !== queue.name && serviceOf(name) === service);
    return {
      code: 'dead-letter-copied',
      severity: isMistake ? 'warning' : 'note',
      ...aboutNode('queue', queue.name),
      sentence: say`One dead letter from ${queue.name} is copied to ${nameList(copies)}, because ${describeExchange(exchange.name)}, which other queues also dead-letter to, routes it to each of them.`,
      example,
      fix:
        isMistake && own.length === 1
          ? fix(say`Dead-letter to ${own[0]!} only`, ...deadLetterTo(queue.name, own[0]!))
          : undefined,
    };
  }
  return undefined;
}

/** True when another user of the exchange gets the same message, and two of the copies are not just catch-alls. */
function mixesUp(survey: Survey, { queue, exchange }: Death, example: Address, copies: string[]): boolean {
  const anything = { exchange: exchange.name, routing_key: survey.solver.filler, headers: EMPTY_TABLE };
  const catchAlls = new Set(survey.follow(anything).queues);
  const isFellow = (name: string): boolean =>
    name !== queue.name && survey.settings.get(name)!['dead-letter-exchange']?.value === exchange.name;
  return copies.filter((name) => !catchAlls.has(name)).length > 1 && survey.follow(example).queues.some(isFellow);
}
