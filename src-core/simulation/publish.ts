import { hasExtraKeys, toEnvelope } from '../routing/envelope.ts';
import { DELAYED_TYPE, routingType } from '../routing/exchange-types/index.ts';
import type { Exchange } from '../scenario/model.ts';
import { field, type Table } from '../scenario/table.ts';
import type { Broker } from './broker.ts';
import { CAPACITY } from './capacity.ts';
import { closesCycle } from './deaths.ts';
import type { LossReason, SendKind } from './events.ts';
import { NO_DEATHS, type Letter, type Properties } from './letter.ts';
import type { Label } from './nodes.ts';
import { arrive } from './queue.ts';
import { nodeIn } from './setup.ts';

/** What the publisher learns. `not-simulated` is for a message that reached only exchanges of unknown types. */
export type Outcome = 'routed' | 'unroutable' | 'nacked' | 'refused' | 'not-simulated';

export function newLetter(
  { now }: Broker,
  id: string,
  exchange: string,
  key: string,
  headers: Table,
  properties: Properties,
): Letter {
  const serial = ++now.published;
  const letter = { serial, id, exchange, keys: [key], headers, properties, deaths: NO_DEATHS, laps: undefined };
  return hasExtraKeys(headers) ? { ...letter, ...toEnvelope(key, headers) } : letter;
}

function delayOf({ headers }: Letter): number {
  const delay = field(headers, 'x-delay');
  return typeof delay === 'number' || typeof delay === 'string' ? Math.floor(Number(delay)) : 0;
}

/** Whether an exchange keeps a message from going on: to delay it, or because its type is not simulated. */
export function stopsAt(exchange: Exchange, letter: Letter, kind: SendKind): boolean {
  if (!routingType(exchange)) return true;
  const released = kind === 'release' && exchange.name === letter.exchange;
  return exchange.type === DELAYED_TYPE && !released && delayOf(letter) > 0;
}

/** Routes a message from its exchange into queues. `parent` is the number of the copy that it stems from. */
export function send(broker: Broker, kind: SendKind, letter: Letter, from?: Label, parent = 0): Outcome {
  const { router, setup } = broker;
  broker.record(kind, broker.standing, from, letter, parent);
  const fromClient = kind !== 'reroute' && kind !== 'release';
  const refusal = fromClient
    ? router.refusal(letter.exchange, letter.headers)
    : !router.exchange(letter.exchange) && 'missing-exchange';
  if (refusal) return fail(broker, letter, refusal, 'refused');
  if (broker.now.live >= CAPACITY.dropAt) return fail(broker, letter, 'overload', 'nacked');

  const stops: Exchange[] | undefined = setup.stopsMessages ? [] : undefined;
  const watcher = stops && { holds: (at: Exchange) => stopsAt(at, letter, kind) && stops.push(at) > 0 };
  const names = router.deliver(letter.exchange, letter, watcher);
  if (names.length === 0 && !stops?.length)
    return fail(broker, letter, fromClient && letter.properties.mandatory ? 'returned' : 'unroutable', 'unroutable');

  let outcome: Outcome = names.length > 0 ? 'routed' : 'not-simulated';
  if (stops) for (const exchange of stops) if (stop(broker, exchange, letter)) outcome = 'routed';
  for (const name of names) {
    const queue = setup.queues.get(name)!;
    if (kind === 'reroute' && closesCycle(letter, name)) broker.lose('cycle', queue.label, letter);
    else if (!arrive(broker, queue, letter)) outcome = 'nacked';
  }
  return outcome;
}

function fail(broker: Broker, letter: Letter, reason: LossReason, outcome: Outcome): Outcome {
  broker.lose(reason, nodeIn(broker.setup, 'exchange', letter.exchange)?.label, letter);
  return outcome;
}

/** True when the message will go on later. */
function stop(broker: Broker, exchange: Exchange, letter: Letter): boolean {
  const from = nodeIn(broker.setup, 'exchange', exchange.name)!;
  if (!routingType(exchange)) {
    broker.lose('not-simulated', from.label, letter);
    return false;
  }
  const copy = ++broker.now.copies;
  broker.now.live++;
  from.delayed++;
  broker.touch(from);
  broker.record('delay', delayOf(letter), from.label, letter, copy);
  broker.timers.set({ kind: 'release', from, letter, copy }, broker.now.time + delayOf(letter));
  return true;
}
