// Does long work in slices, so that the page stays alive.

import type { Trace } from './engine.js';

/** A run that is under way. */
export interface Work {
  /** Does one slice, and returns whether that was the last. */
  advance(): boolean;
  progress(): number;
  finish(): Trace;
  free(): void;
}

/** Yields the share that is done after each slice. */
export type Task<T> = Generator<number, T>;

/** A task as one stretch of a longer one. */
export function* stretch<T>(task: Task<T>, from: number, to: number): Task<T> {
  for (;;) {
    const next = task.next();
    if (next.done) return next.value;
    yield from + (to - from) * next.value;
  }
}

/** Record entries for each call into the engine: a few milliseconds of work. */
export const SLICE = 20_000;
/** How long work may go on before the page gets a turn. */
const TURN_MS = 20;

/** Lets the page paint and answer. A timer would add 4 ms each time, and a second in a hidden tab. */
export function yieldToPage(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(0);
  });
}

/** Repeats `slice` until it returns true, or the turn is over. Returns whether the work is done. */
export function takeTurn(slice: () => boolean): boolean {
  const deadline = performance.now() + TURN_MS;
  while (!slice()) if (performance.now() > deadline) return false;
  return true;
}

/** Works on a job for one turn, and returns its trace if that was enough. */
export function work(job: Work): Trace | undefined {
  return takeTurn(() => job.advance()) ? job.finish() : undefined;
}

export function finishNow(job: Work): Trace {
  while (!job.advance());
  return job.finish();
}

/** Finishes a job turn by turn. `proceed` gets the progress, and can cancel. */
export async function finish(job: Work, proceed?: (progress: number) => boolean): Promise<Trace | undefined> {
  for (;;) {
    await yieldToPage();
    if (proceed?.(job.progress()) === false) {
      job.free();
      return undefined;
    }
    const trace = work(job);
    if (trace) return trace;
  }
}

/** Async work awaits this between slices, with the share that is done. It cancels the work by throwing. */
export type Pause = (progress: number) => unknown;

/** A pause that reports the progress and yields whenever a turn is over. */
export function pauseEachTurn(signal: AbortSignal, report: (progress: number) => void): Pause {
  let deadline = performance.now() + TURN_MS;
  return async (progress) => {
    signal.throwIfAborted();
    if (performance.now() < deadline) return;
    report(progress);
    await yieldToPage();
    signal.throwIfAborted();
    deadline = performance.now() + TURN_MS;
  };
}
