export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1]!;
}

/** The median milliseconds that `action` takes, after one run to warm up. */
export async function medianMs(action: () => unknown, runs = 5): Promise<number> {
  const [time] = await race([action], runs);
  return time!;
}

/** The median milliseconds of each contender. They take turns, so that a busy moment on the machine slows all alike. */
export async function race(contenders: readonly (() => unknown)[], rounds = 7): Promise<number[]> {
  const times = contenders.map((): number[] => []);
  for (let round = 0; round <= rounds; round++) {
    for (const [at, contender] of contenders.entries()) {
      const start = performance.now();
      await contender();
      if (round > 0) times[at]!.push(performance.now() - start);
    }
  }
  return times.map(median);
}
