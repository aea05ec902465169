export const UNDECIDED = Symbol('undecided');
export type Undecided = typeof UNDECIDED;

const MOST_FOR_ONE_QUESTION = 200_000;
/** What every question may spend. Only spending beyond it drains the pool, so hard questions never starve easy ones. */
const ALLOWANCE = 2_000;
const POOL = 1_500_000;

// One instance, since a stack trace would cost more than most questions do.
const GIVE_UP = new Error('The question was not decided.');

/** Counts steps, not time, so that the same topology always gets the same answers. */
export class Work {
  private pool = POOL;
  private left = Infinity;

  spend(steps: number): void {
    if ((this.left -= steps) < 0) this.giveUp();
  }

  giveUp(): never {
    throw GIVE_UP;
  }

  attempt<T>(question: () => T): T | Undecided {
    const granted = Math.min(MOST_FOR_ONE_QUESTION, this.pool);
    this.left = granted + ALLOWANCE;
    try {
      return question();
    } catch (error) {
      if (error !== GIVE_UP) throw error;
      return UNDECIDED;
    } finally {
      this.pool -= Math.max(0, granted - Math.max(0, this.left));
      this.left = Infinity;
    }
  }
}
