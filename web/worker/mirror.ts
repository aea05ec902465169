import { emptyHost, type Host } from '../../src-core/scenario/model.ts';

/** This worker's copy of the open virtual host, brought up to date before each call. It has no positions or notes. */
export const mirror: { host: Host } = { host: emptyHost() };
