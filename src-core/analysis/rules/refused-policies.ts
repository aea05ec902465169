import { nameList, say, type Sentence } from '../../explain/sentence.ts';
import type { Policy } from '../../scenario/model.ts';
import { compilePolicyPattern } from '../../scenario/policy-pattern.ts';
import { describeValue } from '../describe-message.ts';
import { fix, type Edit, type Fix } from '../fix.ts';
import { aboutPolicy, type Problem } from '../problem.ts';
import { meantValue, SETTING_RULES, TEXT } from '../setting-rules.ts';
import type { Survey } from '../survey.ts';

const TARGETS = ['all', 'exchanges', 'queues', 'classic_queues', 'quorum_queues', 'streams'];
/** Keys that RabbitMQ or its own plugins know, and whose values Warren does not check. */
const OTHER_KEYS =
  /^(queue-version|queue-leader-locator|consumer-.*timeout|max-in-memory-(length|bytes)|stream-filter-size-bytes|initial-cluster-size|target-group-size|delayed-retry-.+|federation-upstream(-set|-pattern)?|shards-per-node|routing-key)$/;
/** Inline flags, atomic groups and possessive repeats: RabbitMQ reads them and JavaScript does not. */
const PCRE_ONLY = /\(\?[^:=!<]|[*+?}]\+/;
const isRetired = (key: string): boolean => key.startsWith('ha-') || key === 'queue-master-locator';

export function* refusedPolicies({ host }: Survey): Generator<Problem> {
  for (const policy of host.policies) yield* refusals(policy);
}

function* refusals({ name, pattern, definition, 'apply-to': target }: Policy): Generator<Problem> {
  const refused = (reason: Sentence, remedy?: Fix): Problem => ({
    code: 'invalid-policy',
    severity: 'error',
    ...aboutPolicy(name),
    sentence: say`RabbitMQ refuses the policy ${name}: ${reason}.`,
    fix: remedy,
  });
  const keys = Object.keys(definition);
  const removal = (key: string): Edit => ({ do: 'set', kind: 'policy', name, key });
  const removePolicy = fix(say`Remove the policy`, { do: 'remove-policy', name });
  const remove = (some: string[]): Fix =>
    some.length === keys.length ? removePolicy : fix(say`Remove ${nameList(some)}`, ...some.map(removal));

  if (keys.length === 0) yield refused(say`its definition is empty`, removePolicy);
  if (!TARGETS.includes(target))
    yield refused(say`${'apply-to'} is ${target}, which is none of ${nameList(TARGETS, TARGETS.length)}`);
  if (!compilePolicyPattern(pattern))
    yield PCRE_ONLY.test(pattern)
      ? {
          code: 'unreadable-pattern',
          severity: 'warning',
          ...aboutPolicy(name),
          sentence: say`Warren cannot read the pattern ${pattern}, so it applies the policy ${name} to nothing.`,
        }
      : refused(say`${pattern} is not a regular expression`);

  const retired = keys.filter(isRetired);
  if (retired.length > 0)
    yield {
      ...refused(
        say`it no longer takes ${nameList(retired)}, which served mirrored queues. Use quorum queues`,
        remove(retired),
      ),
      code: 'mirroring-policy',
    };

  for (const [key, value] of Object.entries(definition)) {
    if (isRetired(key) || OTHER_KEYS.test(key)) continue;
    const stem = key.replace(/^x-/, '');
    const isText = stem === 'alternate-exchange' || OTHER_KEYS.test(stem);
    const rule = isText ? { ...TEXT, inPolicy: true } : SETTING_RULES.get(stem);
    if (!rule)
      yield {
        code: 'unknown-policy-key',
        severity: 'warning',
        ...aboutPolicy(name),
        sentence: say`RabbitMQ refuses the policy ${name} unless a plugin knows the key ${key}.`,
      };
    else if (!rule.inPolicy)
      yield refused(say`${key} cannot be set by a policy, only by the queue argument ${`x-${stem}`}`, remove([key]));
    else if (stem !== key)
      yield refused(
        say`in a policy, ${key} is written ${stem}`,
        Object.hasOwn(definition, stem)
          ? remove([key])
          : fix(say`Rename it to ${stem}`, removal(key), { do: 'set', kind: 'policy', name, key: stem, value }),
      );
    else if (!rule.accepts(value)) {
      const meant = meantValue(rule, value);
      yield refused(
        say`${key} must be ${[rule.wanted]}, not ${describeValue(value)}`,
        meant === undefined
          ? undefined
          : fix(say`Make it ${describeValue(meant)}`, { do: 'set', kind: 'policy', name, key, value: meant }),
      );
    }
  }
}
