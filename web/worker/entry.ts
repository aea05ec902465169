import { expose } from 'comlink';
import { patchHost, type HostPatch } from './host-patch.ts';
import { mirror } from './mirror.ts';

type Service = Record<string, (...inputs: unknown[]) => unknown>;

const services = import.meta.glob<Service>('./services/*.ts');
let previous: Promise<unknown> = Promise.resolve();

/** Calls run strictly in order, even while one waits for its service to load. */
function call(service: string, name: string, inputs: unknown[], patch: HostPatch | undefined): Promise<unknown> {
  const result = previous.then(async () => {
    if (patch) mirror.host = patchHost(mirror.host, patch);
    return (await services[`./services/${service}.ts`]!())[name]!(...inputs);
  });
  previous = result.catch(() => {});
  return result;
}

export type Call = typeof call;

expose(call);
