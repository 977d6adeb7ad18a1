// A question whose answer takes further runs of the engine, worked on in slices.

import type { Engine, Search } from './engine.js';
import { SLICE, type Work } from './scheduler.js';

/** Does one slice, and gives the answer if that was the last. */
export type Question<T> = (search: Search) => T | undefined;

export class Searching<T> implements Work<T> {
  private search: Search | undefined;
  private answer: T | undefined;

  constructor(
    private readonly engine: Engine,
    private readonly question: Question<T>,
  ) {}

  advance(): boolean {
    const { engine } = this;
    const search = engine.isAlive(this.search) ? this.search : engine.own(new engine.wasm.Search(SLICE));
    this.search = search;
    try {
      this.answer = engine.guard(() => this.question(search));
    } catch (error) {
      this.free();
      throw error;
    }
    return this.answer !== undefined;
  }

  progress(): number {
    return this.engine.isAlive(this.search) ? this.search.progress() : 0;
  }

  finish(): T {
    this.free();
    return this.answer as T;
  }

  free(): void {
    this.search = this.engine.free(this.search);
  }
}
