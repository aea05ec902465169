import { wrap, type Remote } from 'comlink';
import { emptyHost, type Host } from '../../src-core/scenario/model.ts';
import { isMissingCode, MISSING_CODE } from '../offline/missing-code.ts';
import { nextTask } from '../state/tasks.ts';
import { reportError } from '../state/notices.ts';
import type { Entry, Request } from './entry.ts';
import { diffHost } from './host-patch.ts';
import { hollowOut, sendAhead } from './piecewise.ts';

export type Asynchronous<Service> = {
  readonly [Name in keyof Service]: Service[Name] extends (...inputs: infer Inputs) => infer Result
    ? (...inputs: Inputs) => Promise<Awaited<Result>>
    : never;
};

/** What a call rejects with when its worker crashed or hung, and was stopped. */
export class WorkerStopped extends Error {}

const TICK_MS = 1000;

interface Options {
  /** How long the worker may go without answering. */
  readonly patienceMs: number;
  /** The host to keep in the worker's `mirror`. */
  readonly host?: () => Host;
  /** May put a call off. */
  readonly when?: (call: () => Promise<unknown>) => Promise<unknown>;
}

interface Running {
  readonly worker: Worker;
  readonly entry: Remote<Entry>;
  mirrored: Host;
  /** Resolves once the last request has gone, while there is one that has not. */
  sending: Promise<unknown> | undefined;
}

/** Requests keep their order: a small one goes at once, unless a large one is still on its way. */
function send(running: Running, request: Request): Promise<unknown> {
  const { entry, sending: before } = running;
  const { shell, emptied } = hollowOut(request);
  if (!before && emptied.size === 0) return entry.call(shell, []);
  const sent = (before ?? nextTask())
    .then(() => sendAhead(emptied, (items) => entry.receive(items)))
    .then((gaps) => ({ answer: entry.call(shell, gaps) }));
  const sending = Promise.allSettled([sent]).then(() => {
    if (running.sending === sending) running.sending = undefined;
  });
  running.sending = sending;
  return sent.then(({ answer }) => answer);
}

/** One worker, started on first use, and again after it has crashed or hung. */
export class Lane {
  onStopped: (error: WorkerStopped) => void = reportError;
  private readonly options: Options;
  private running: Running | undefined;
  private readonly waiting = new Set<(error: Error) => void>();
  private watchdog: number | undefined;

  constructor(options: Options) {
    this.options = options;
  }

  /** The functions that `services/NAME.ts` exports, run in this worker.  */
  service<Service>(name: string, when = this.options.when ?? ((call) => call())): Asynchronous<Service> {
    const get =
      (_: object, method: string) =>
      (...inputs: unknown[]) =>
        when(() => this.call(name, method, inputs));
    return new Proxy({}, { get }) as Asynchronous<Service>;
  }

  private call(service: string, method: string, inputs: unknown[]): Promise<unknown> {
    const running = (this.running ??= this.start());
    const host = this.options.host?.() ?? running.mirrored;
    const patch = diffHost(running.mirrored, host);
    running.mirrored = host;
    return new Promise((resolve, reject) => {
      if (this.waiting.add(reject).size === 1) this.watch();
      void send(running, { service, method, inputs, patch })
        .then(resolve, (error: unknown) => reject(isMissingCode(error) ? new Error(MISSING_CODE) : error))
        .finally(() => {
          this.waiting.delete(reject);
          this.watch();
        });
    });
  }

  private start(): Running {
    const worker = new Worker(new URL('./entry.ts', import.meta.url), { type: 'module' });
    worker.addEventListener('error', (event) => {
      event.preventDefault();
      this.stop(event.message ? `Warren’s background worker crashed (${event.message}).` : MISSING_CODE);
    });
    return { worker, entry: wrap<Entry>(worker), mirrored: emptyHost(), sending: undefined };
  }

  /** Counts ticks rather than time, so that a sleeping computer or a frozen tab is not taken for a hung worker. */
  private watch(): void {
    clearInterval(this.watchdog);
    if (this.waiting.size === 0) return;
    let ticksLeft = this.options.patienceMs / TICK_MS;
    this.watchdog = setInterval(() => {
      if (--ticksLeft <= 0) this.stop('Warren’s background worker stopped answering.');
    }, TICK_MS);
  }

  private stop(message: string): void {
    const error = new WorkerStopped(message);
    this.running?.worker.terminate();
    this.running = undefined;
    for (const reject of this.waiting) reject(error);
    this.waiting.clear();
    this.watch();
    this.onStopped(error);
  }
}
