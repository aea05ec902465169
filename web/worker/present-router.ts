import { Router } from '../../src-core/routing/router.ts';
import { mirror } from './mirror.ts';

let beforeRun: Router | undefined;

/** What a publish would meet now. Once the simulator has loaded, the run says: it knows what has been deleted in it. */
export const present = {
  router(): Router {
    if (beforeRun?.topology !== mirror.host) beforeRun = new Router(mirror.host);
    return beforeRun;
  },
};
