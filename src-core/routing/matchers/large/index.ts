import { headersMatcher } from '../headers.ts';
import { MATCHERS, type Matchers } from '../index.ts';
import { keyMatcher } from '../key.ts';
import { quickLookup } from './text-table.ts';
import { largeTopicMatcher } from './topic.ts';

/**
 * The same matches as `MATCHERS`, sooner on an exchange with very many bindings. They are for the library, which may
 * route millions of messages. The page does not, and is spared their code.
 */
export const LARGE_MATCHERS: Matchers = {
  ...MATCHERS,
  key: (bindings) => keyMatcher(bindings, quickLookup),
  headers: (bindings) => headersMatcher(bindings, quickLookup),
  pattern: largeTopicMatcher,
};
