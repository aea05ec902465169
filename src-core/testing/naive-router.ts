// The routing rules in their plainest form, sharing no code with the router that is held to them.

const words = (key) => (key === '' ? [] : key.split('.'));

function wordsMatch([head, ...pattern], key) {
  if (head === undefined) return key.length === 0;
  if (head === '#') return wordsMatch(pattern, key) || (key.length > 0 && wordsMatch([head, ...pattern], key.slice(1)));
  return key.length > 0 && (head === '*' || head === key[0]) && wordsMatch(pattern, key.slice(1));
}

function headersMatch({ 'x-match': mode = 'all', ...conditions }, headers) {
  const verdicts = Object.entries(conditions)
    .filter(([name]) => mode.endsWith('-with-x') || !name.startsWith('x-'))
    .map(
      ([name, value]) =>
        name !== 'BCC' &&
        Object.hasOwn(headers, name) &&
        (value === null || JSON.stringify(value) === JSON.stringify(headers[name])),
    );
  return mode.startsWith('all') ? verdicts.every(Boolean) : verdicts.some(Boolean);
}

const matchers = {
  fanout: () => true,
  direct: (binding, keys) => keys.includes(binding.routing_key),
  topic: (binding, keys) => keys.some((key) => wordsMatch(words(binding.routing_key), words(key))),
  headers: (binding, _keys, headers) => headersMatch(binding.arguments, headers),
};

/** The queues reached, sorted. */
export function naiveRoute({ exchanges, queues, bindings }, start, routingKey, headers) {
  const extra = [headers.CC, headers.BCC].filter((value) => value !== undefined);
  if (!extra.every(Array.isArray)) return [];
  const keys = [routingKey, ...extra.flat()];
  const find = (list, name) => list.find((item) => item.name === name);
  if (start === '') return [...new Set(keys.filter((key) => find(queues, key)))].sort((a, b) => (a < b ? -1 : 1));
  if (find(exchanges, start)?.internal) return [];

  const reached = new Set<string>();
  const visited = new Set([start]);
  for (const name of visited) {
    const exchange = find(exchanges, name);
    if (!exchange) continue;
    const matched = bindings
      .filter(
        (binding) =>
          binding.source === name &&
          find(binding.destination_type === 'queue' ? queues : exchanges, binding.destination),
      )
      .filter((binding) => matchers[exchange.type](binding, keys, headers));
    for (const binding of matched) (binding.destination_type === 'queue' ? reached : visited).add(binding.destination);
    if (matched.length === 0) visited.add(exchange.arguments['alternate-exchange']);
  }
  return [...reached].sort();
}
