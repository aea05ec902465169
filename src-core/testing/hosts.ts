import { loadScenario } from '../scenario/load.ts';

/** The first virtual host of a scenario written as in a file. */
export const hostOf = (file: object) => loadScenario({ warren: 1, ...file }).scenario.hosts[0];
