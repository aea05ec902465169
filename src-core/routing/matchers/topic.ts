import type { Binding } from '../../scenario/model.ts';
import type { Matcher } from '../exchange-types/exchange-type.ts';
import { topicWords } from '../exchange-types/topic.ts';
import { RecentKeys } from './recent-keys.ts';
import { TrieMatcher } from './trie-matcher.ts';

export function topicMatcher(bindings: readonly Binding[]): Matcher {
  return new RecentKeys(new TrieMatcher(bindings.map(({ routing_key }) => topicWords(routing_key))));
}
