import { counted, nameList, say, type Sentence } from '../explain/sentence.ts';
import { toEnvelope } from '../routing/envelope.ts';
import type { Router } from '../routing/router.ts';
import { traceDelivery, type Address } from '../routing/trace.ts';
import type { Message } from '../scenario/model.ts';
import { DEFAULT_DELIVERY_LIMIT, queueSettings, type QueueSettings, type Setting } from '../scenario/settings.ts';
import { withField } from '../scenario/table.ts';
import type { DeathReason } from '../simulation/letter.ts';
import { deathHeaders } from './dead-letters.ts';
import { describeExchange } from './describe-message.ts';

/** One way in which a message can leave a queue without an ack, and what then becomes of it. */
export interface Ending {
  readonly sentence: Sentence;
  readonly isLost: boolean;
}

type Sent = Address & Pick<Message, 'expiration'>;

/** What can become of a message that has reached the queue. Empty for a stream, where messages do not die. */
export function afterwards(router: Router, message: Sent, name: string): Ending[] {
  const queue = router.topology.queues.find((each) => each.name === name);
  const settings = queue && queueSettings(queue, router.topology);
  if (!settings || settings.type === 'stream') return [];
  return causes(settings, message).map(([cause, reason]) => {
    const { sentence, isLost } =
      typeof reason === 'string' ? asDeadLetter(router, message, name, settings, reason) : lost(reason);
    return { sentence: say`If ${cause}, ${sentence}.`, isLost };
  });
}

const lost = (sentence: Sentence): Ending => ({ sentence, isLost: true });

/** Each with the reason for the death, or with what happens in place of one. */
function causes(settings: QueueSettings, { expiration }: Sent): [Sentence, DeathReason | Sentence][] {
  const { type, expires, 'message-ttl': ttl, 'max-length': length, 'max-length-bytes': bytes } = settings;
  const origin = (setting: Setting<number> | undefined): Sentence =>
    setting?.from === 'policy' ? say` (policy ${settings.policy!.name})` : [];
  const found: [Sentence, DeathReason | Sentence][] = [];

  if (ttl && ttl.value <= (expiration ?? Infinity))
    found.push([say`it waits ${ttl.value} ms${origin(ttl)}`, 'expired']);
  else if (expiration !== undefined) found.push([say`it waits ${expiration} ms, its own expiration`, 'expired']);

  const overflow = settings.overflow?.value;
  const refusesLetter = overflow === 'reject-publish-dlx' && type === 'classic';
  for (const [limit, unit] of [[length, 'message'] as const, [bytes, 'byte'] as const]) {
    if (!limit) continue;
    const size = say`limit of ${[counted(limit.value, unit)]}${origin(limit)}`;
    if (overflow === 'reject-publish') found.push([say`the queue is past its ${size}`, say`the queue refuses it`]);
    else if (refusesLetter) found.push([say`the queue refuses it at its ${size}`, 'maxlen']);
    else found.push([say`it is pushed out by the ${size}`, 'maxlen']);
  }

  const limit = settings['delivery-limit'];
  const most = limit?.value ?? DEFAULT_DELIVERY_LIMIT;
  if (type === 'quorum' && most >= 0)
    found.push([say`it fails more than ${[counted(most, 'time')]}${origin(limit)}`, 'delivery_limit']);
  if (expires)
    found.push([
      say`nobody uses the queue for ${expires.value} ms${origin(expires)}`,
      say`the queue is deleted with the message in it`,
    ]);
  return [...found, [say`a consumer rejects it`, 'rejected']];
}

function asDeadLetter(
  router: Router,
  message: Sent,
  queue: string,
  settings: QueueSettings,
  reason: DeathReason,
): Ending {
  const exchange = settings['dead-letter-exchange']?.value;
  if (exchange === undefined) return lost(say`it is lost: the queue has no dead-letter exchange`);
  if (!router.exchange(exchange)) return lost(say`it is lost: the dead-letter exchange ${exchange} does not exist`);

  const death = { reason, queue, exchange: message.exchange };
  const sent = toEnvelope(message.routing_key, { ...message.headers, ...deathHeaders(death, death) })!;
  const key = settings['dead-letter-routing-key']?.value;
  const letter = key === undefined ? sent : { keys: [key], headers: withField(sent.headers, 'CC', undefined) };
  const { hops, queues } = traceDelivery(router, exchange, letter);
  const way = say`${describeExchange(exchange)} with ${letter.keys[0] ? say`the key ${letter.keys[0]}` : say`the empty key`}`;

  // Only a consumer's reject lets a dead letter back into a queue where it has died.
  const reached = queues.filter((each) => each !== queue || reason === 'rejected');
  if (reached.length > 0) return { sentence: say`it goes through ${way} to ${nameList(reached)}`, isLost: false };
  if (hops.some(({ simulated }) => !simulated))
    return { sentence: say`it goes to ${way}, and then where Warren cannot follow`, isLost: false };
  return queues.length > 0
    ? lost(say`it is lost: it goes to ${way}, which leads only back here, and RabbitMQ ends such a cycle`)
    : lost(say`it is lost: it goes to ${way}, which reaches no queue`);
}
