/** Puts work off for as long as it is closed, and then starts it in order. */
export class Gate {
  private waiting: (() => void)[] | undefined;

  close(): void {
    this.waiting ??= [];
  }

  readonly open = (): void => {
    const held = this.waiting ?? [];
    this.waiting = undefined;
    for (const start of held) start();
  };

  readonly pass = <Result>(work: () => Promise<Result>): Promise<Result> =>
    this.waiting ? new Promise((resolve) => this.waiting!.push(() => resolve(work()))) : work();
}
