import { withField, type Table } from '../scenario/table.ts';
import type { Death, DeathReason, Letter } from './letter.ts';

/** The message as a queue hands it to its dead-letter exchange. */
export function deadLetter(
  letter: Letter,
  queue: string,
  reason: DeathReason,
  exchange: string,
  key: string | undefined,
): Letter {
  const earlier = letter.deaths.find((death) => death.queue === queue && death.reason === reason);
  const death: Death = earlier
    ? { ...earlier, count: earlier.count + 1 }
    : { queue, reason, count: 1, exchange: letter.exchange, 'routing-keys': visibleKeys(letter) };
  const deaths = [death, ...letter.deaths.filter((other) => other !== earlier)];
  const about = (which: string): Table => ({
    [`x-${which}-death-queue`]: queue,
    [`x-${which}-death-reason`]: reason,
    [`x-${which}-death-exchange`]: letter.exchange,
  });
  const { properties } = letter;
  return {
    ...letter,
    exchange,
    keys: key === undefined ? letter.keys : [key],
    headers: {
      ...(key === undefined || !letter.headers.CC ? letter.headers : withField(letter.headers, 'CC', undefined)),
      ...(letter.deaths.length === 0 && about('first')),
      ...about('last'),
      'x-death': deaths,
    },
    properties: properties.expiration === undefined ? properties : { ...properties, expiration: undefined },
    deaths,
  };
}

/** True when a dead letter would return to a queue it died in, with no consumer's reject on the way round. */
export function closesCycle({ deaths }: Letter, queue: string): boolean {
  for (const death of deaths) {
    if (death.reason === 'rejected') return false;
    if (death.queue === queue) return true;
  }
  return false;
}

export function withoutDeathHeaders(headers: Table): Table {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => !/^x-(death$|(first|last)-death-)/.test(name)));
}

/** The keys without those from BCC. */
function visibleKeys({ keys, headers: { CC } }: Letter): string[] {
  return keys.filter((key, at) => at === 0 || (Array.isArray(CC) && CC.includes(key)));
}
