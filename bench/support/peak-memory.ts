// A process of its own, with a young generation so small that the collector looks at the heap after every megabyte.
// It prints the most that each feature held beyond its input, in MB.
import { GCProfiler, getHeapStatistics } from 'node:v8';
import type { HostShape } from '../../src-core/testing/large-hosts.ts';
import { featuresOn } from './features.ts';

function held(): number {
  // Typed arrays are given back only by the collection after the one that found them unused.
  gc!();
  gc!();
  const { used_heap_size, external_memory } = getHeapStatistics();
  return used_heap_size + external_memory;
}

function peakMB(feature: () => unknown): number {
  const before = held();
  const profiler = new GCProfiler();
  profiler.start();
  const kept = [feature()];
  const during = profiler
    .stop()
    .statistics.map(({ afterGC: { heapStatistics: heap } }) => heap.usedHeapSize + heap.externalMemory);
  const peak = Math.max(held(), ...during);
  kept.pop();
  return (peak - before) / 2 ** 20;
}

const [shape, nodes, seed] = JSON.parse(process.argv[2]!) as [HostShape, number, number];
// Code that is compiled on first use would count otherwise.
for (const feature of featuresOn(shape, 100, seed).values()) feature();
console.log(JSON.stringify(Array.from(featuresOn(shape, nodes, seed).values(), peakMB)));
