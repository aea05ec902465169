import { loosely } from '../explain/near-misses.ts';
import type { QueueType } from '../scenario/policies.ts';
import { OVERFLOW_MODES } from '../scenario/settings.ts';
import { parseValue, type Value } from '../scenario/table.ts';

/** What RabbitMQ accepts for a queue setting. Named as in a policy; the argument has `x-` before it. */
export interface SettingRule {
  /** Completes "it must be ...". */
  readonly wanted: string;
  readonly accepts: (value: Value) => boolean;
  /** The queue types that may have the argument. */
  readonly types: readonly QueueType[];
  readonly inPolicy: boolean;
}

const TEN_YEARS_MS = 315_360_000_000;
const ALL: QueueType[] = ['classic', 'quorum', 'stream'];
const NOT_STREAMS: QueueType[] = ['classic', 'quorum'];

export type Check = Pick<SettingRule, 'wanted' | 'accepts'>;

const whole = (wanted: string, least: number, most = Infinity): Check => ({
  wanted,
  accepts: (value) => typeof value === 'number' && Number.isInteger(value) && value >= least && value <= most,
});
const oneOf = (...values: string[]): Check => ({
  wanted: new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(values),
  accepts: (value) => typeof value === 'string' && values.includes(value),
});
const count = whole('a whole number, 0 or more', 0);
export const TEXT: Check = { wanted: 'text', accepts: (value) => typeof value === 'string' };
const flag: Check = { wanted: 'true or false', accepts: (value) => typeof value === 'boolean' };
const age: Check = {
  wanted: 'a number followed by Y, M, D, h, m or s',
  accepts: (value) => typeof value === 'string' && /^\d+[YMDhms]$/.test(value),
};
const queueType: Check = {
  ...oneOf(...ALL),
  // Brokers have exported the word "undefined" here, and they take it back.
  accepts: (value) => typeof value === 'string' && [...ALL, 'undefined'].includes(value),
};

const rule = (check: Check, types: QueueType[], inPolicy = true): SettingRule => ({ ...check, types, inPolicy });

export const SETTING_RULES: ReadonlyMap<string, SettingRule> = new Map([
  ['message-ttl', rule(whole('a whole number of milliseconds, from 0 to ten years', 0, TEN_YEARS_MS), NOT_STREAMS)],
  ['expires', rule(whole('a whole number of milliseconds, from 1 to ten years', 1, TEN_YEARS_MS), NOT_STREAMS)],
  ['max-length', rule(count, NOT_STREAMS)],
  ['max-length-bytes', rule(count, ALL)],
  ['overflow', rule(oneOf(...OVERFLOW_MODES), NOT_STREAMS)],
  ['dead-letter-exchange', rule(TEXT, NOT_STREAMS)],
  ['dead-letter-routing-key', rule(TEXT, NOT_STREAMS)],
  ['dead-letter-strategy', rule(oneOf('at-most-once', 'at-least-once'), ['quorum'])],
  ['delivery-limit', rule(whole('a whole number', -Infinity), ['quorum'])],
  ['max-priority', rule(whole('a whole number from 0 to 255', 0, 255), ['classic'], false)],
  ['single-active-consumer', rule(flag, NOT_STREAMS, false)],
  ['queue-type', rule(queueType, ALL, false)],
  ['queue-mode', rule(TEXT, ['classic'])],
  ['max-age', rule(age, ['stream'])],
  ['stream-max-segment-size-bytes', rule(count, ['stream'])],
]);

/** The valid value that an invalid one plainly stands for, as 5 for "5". */
export function meantValue({ accepts }: Check, value: Value): Value | undefined {
  if (typeof value === 'number') return accepts(String(value)) ? String(value) : undefined;
  if (typeof value !== 'string') return undefined;
  return [parseValue(value), loosely(value).replaceAll('_', '-')].find((meant) => accepts(meant));
}
