// Does one job at a time: at once if it is small, and otherwise in turns, with its progress on show.

import { finish, finishNow, type Work, workOneTurn } from '../runtime/scheduler.js';

/** Showing progress repaints the page, which must not take the time that the job needs. */
const PROGRESS_MS = 200;

export class Runner {
  /** How far a long job has come, while one is under way. */
  progress: number | undefined;
  /** Finishes the job under way at once. */
  private current: (() => void) | undefined;

  constructor(private readonly notify: () => void) {}

  /** Hands a job's result to `then`. Resolves to false if it was cancelled, or a newer one began. */
  async run<T>(job: Work<T>, then: (result: T) => void): Promise<boolean> {
    const hurry = () => then(this.now(job));
    let told = Number.NEGATIVE_INFINITY;
    const proceed = (progress: number) => {
      if (this.current !== hurry) return false;
      this.progress = progress;
      if (performance.now() - told < PROGRESS_MS) return true;
      this.notify();
      told = performance.now();
      return true;
    };
    this.current = hurry;
    let result: T | undefined;
    try {
      result = workOneTurn(job) ?? (await finish(job, proceed));
    } finally {
      if (this.current === hurry) this.cancel();
    }
    if (result !== undefined) then(result);
    return result !== undefined;
  }

  /** Does a job without a pause, in place of the one under way. */
  now<T>(job: Work<T>): T {
    const result = finishNow(job);
    this.cancel();
    return result;
  }

  hurry(): void {
    this.current?.();
  }

  cancel(): void {
    const wasShown = this.progress !== undefined;
    this.current = this.progress = undefined;
    if (wasShown) this.notify();
  }
}
