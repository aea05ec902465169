import { afterwards, type Ending } from '../../../src-core/analysis/afterwards.ts';
import type { Address } from '../../../src-core/routing/trace.ts';
import { present } from '../present-router.ts';

export function endings(address: Address, expiration: number | undefined, queue: string): Ending[] {
  return afterwards(present.router(), { ...address, expiration }, queue);
}
