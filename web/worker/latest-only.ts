import { reportError } from '../state/notices.ts';

/** Keeps one question in flight. Of those asked meanwhile only the newest is sent, so answers never pile up. */
export function latestOnly<Answer>(onAnswer: (answer: Answer) => void): (ask: () => Promise<Answer>) => void {
  let busy = false;
  let next: (() => Promise<Answer>) | undefined;
  return function request(ask) {
    next = busy ? ask : undefined;
    if (busy) return;
    busy = true;
    void ask()
      .then(onAnswer, reportError)
      .finally(() => {
        busy = false;
        if (next) request(next);
      });
  };
}
