// Keeps a tuner in step with the open scenario, and runs it in slices.

import type { Tuning } from '../../runtime/generated.js';
import { SLICE, takeTurn, yieldToPage } from '../../runtime/scheduler.js';
import type { StudioEngine, StudioTrace, Tuner } from '../../studio/build.js';
import { DEFAULT_GOAL } from '../../studio/figures.js';

export class Sweep {
  goal = DEFAULT_GOAL;
  tuning: Tuning | undefined;
  /** Set while there is work left, even if it has been stopped. */
  progress: number | undefined;
  isRunning = false;
  /** Why there are no figures. */
  refusal: unknown;
  badGoal: unknown;
  private tuner: Tuner | undefined;
  private attempt = 0;

  constructor(
    private readonly engine: StudioEngine,
    private readonly update: () => void,
  ) {}

  /** Lets go of the figures, and the input behind them, unless only the delay has changed. */
  keepFor(trace: StudioTrace): void {
    if (!this.engine.isAlive(this.tuner) || !this.tuner.suits(trace)) this.drop(undefined);
  }

  /** Any other change replaces the work under way. */
  follow(trace: StudioTrace): void {
    this.keepFor(trace);
    if (this.tuner) return;
    try {
      this.tuner = this.engine.own(new this.engine.wasm.Tuner(trace));
    } catch (error) {
      this.refusal = error;
    }
    this.aim(this.goal);
  }

  aim(goal: string): void {
    this.goal = goal;
    this.badGoal = undefined;
    try {
      this.tuner?.aim(goal);
    } catch (error) {
      this.badGoal = error;
    }
    this.resume();
  }

  async resume(): Promise<void> {
    const attempt = ++this.attempt;
    while (attempt === this.attempt && this.work()) await yieldToPage();
  }

  stop(): void {
    this.attempt += 1;
    this.isRunning = false;
    this.update();
  }

  /** Works for a moment, and returns whether there is more to do. */
  private work(): boolean {
    const { tuner } = this;
    if (!tuner) return false;
    try {
      this.isRunning = !this.engine.guard(() => takeTurn(() => tuner.advance(SLICE)));
      this.progress = this.isRunning ? tuner.progress() : undefined;
      this.tuning = tuner.tuning();
    } catch (error) {
      this.drop(error);
    }
    this.update();
    return this.isRunning;
  }

  private drop(refusal: unknown): void {
    this.engine.free(this.tuner);
    this.tuner = this.tuning = this.progress = undefined;
    this.isRunning = false;
    this.refusal = refusal;
  }
}
