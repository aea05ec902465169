declare module 'qlobber' {
  class Matcher<Result> {
    constructor(options?: { cache_splits?: number });
    add(pattern: string, value: string): this;
    match(key: string): Result;
  }
  export class Qlobber extends Matcher<string[]> {}
  export class QlobberDedup extends Matcher<Set<string>> {}
}
