import * as v from 'valibot';
import { count, message, text } from './fields.ts';

export const test = v.object({
  name: text,
  ...message,
  /** The message reaches `exactly` these queues, `never` any of them, or is in each of them `later`, after `ms`. */
  expect: v.optional(v.picklist(['exactly', 'never', 'later']), 'exactly'),
  queues: v.array(v.string()),
  ms: v.optional(count, 0),
});
