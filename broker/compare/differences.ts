/**
 * Where a result lacks something that a recording has. Lists and the three maps must have the same length, and other
 * objects may carry more.
 */
export function differences(recorded: unknown, result: unknown, path: readonly string[] = []): string[] {
  const mismatch = (): string[] => [
    `${path.join('.')}\n    RabbitMQ: ${JSON.stringify(recorded)}\n    Warren:   ${JSON.stringify(result)}`,
  ];
  if (typeof recorded !== 'object' || typeof result !== 'object' || !recorded || !result)
    return recorded === result ? [] : mismatch();
  const inner = Object.entries(recorded).flatMap(([key, value]) =>
    differences(value, Reflect.get(result, key), [...path, key]),
  );
  const sameLength = Object.keys(recorded).length === Object.keys(result).length;
  if (Array.isArray(recorded)) return inner.length === 0 && sameLength ? [] : mismatch();
  return path.length === 1 && !sameLength ? mismatch() : inner;
}
