import type { Binding, Exchange } from '../../scenario/model.ts';
import type { BindsBy, MakeMatcher, Matcher } from '../exchange-types/exchange-type.ts';
import { routingType } from '../exchange-types/index.ts';
import { headersMatcher } from './headers.ts';
import { keyMatcher } from './key.ts';
import { topicMatcher } from './topic.ts';
import { weightMatcher } from './weight.ts';

export type Matchers = Readonly<Record<BindsBy, MakeMatcher>>;

// Kept apart from the exchange types, so that the page can name and label those without loading these.
export const MATCHERS: Matchers = {
  key: (bindings) => keyMatcher(bindings),
  pattern: topicMatcher,
  headers: (bindings) => headersMatcher(bindings),
  weight: weightMatcher,
  nothing: ({ length }) => ({
    match(_routingKey, _headers, hits) {
      for (let position = 0; position < length; position++) hits.add(position);
    },
  }),
};

/** Undefined when Warren does not simulate the exchange's type. */
export function exchangeMatcher(
  exchange: Exchange,
  bindings: readonly Binding[],
  matchers = MATCHERS,
): Matcher | undefined {
  const type = routingType(exchange);
  return type && (type.bindsBy ? matchers[type.bindsBy] : type.matcher)(bindings, exchange);
}
