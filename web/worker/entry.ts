import { expose } from 'comlink';
import { patchHost, type HostPatch } from './host-patch.ts';
import { mirror } from './mirror.ts';
import { fillGaps, type Gap } from './piecewise.ts';

type Service = Record<string, (...inputs: unknown[]) => unknown>;

export interface Request {
  readonly service: string;
  readonly method: string;
  readonly inputs: unknown[];
  readonly patch: HostPatch | undefined;
}

const services = import.meta.glob<Service>('./services/*.ts');
let previous: Promise<unknown> = Promise.resolve();
const sentAhead: unknown[] = [];

/** Calls run strictly in order, even while one waits for its service to load. */
function call({ service, method, inputs, patch }: Request, gaps: readonly Gap[]): Promise<unknown> {
  fillGaps(gaps, sentAhead.splice(0));
  const result = previous.then(async () => {
    if (patch) mirror.host = patchHost(mirror.host, patch);
    return (await services[`./services/${service}.ts`]!())[method]!(...inputs);
  });
  previous = result.catch(() => {});
  return result;
}

const entry = { call, receive: (items: unknown[]): void => void sentAhead.push(...items) };

export type Entry = typeof entry;

expose(entry);
