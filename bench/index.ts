import { randomInt } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { Argument, InvalidArgumentError, program } from 'commander';

interface Benchmark {
  run(seed: number): Promise<void>;
}

const all = readdirSync(new URL('.', import.meta.url))
  .filter((file) => file.endsWith('.ts') && file !== 'index.ts')
  .map((file) => file.slice(0, -'.ts'.length));

function parseSeed(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('It must be a whole number.');
  return Number(text);
}

await program
  .name('npm run bench --')
  .addArgument(new Argument('[name...]', 'the benchmarks to run; all if none is named').choices(all))
  .option('--seed <number>', 'repeat the inputs of an earlier run', parseSeed)
  .action(async (names: string[], { seed = randomInt(2 ** 31) }: { seed?: number }) => {
    console.log(`Seed ${seed}, Node ${process.version}, ${availableParallelism()} × ${cpus()[0]?.model}`);
    for (const name of names.length > 0 ? names : all) {
      console.log(`\n# ${name}`);
      await ((await import(`./${name}.ts`)) as Benchmark).run(seed);
    }
  })
  .parseAsync();
