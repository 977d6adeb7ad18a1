// Does long work in slices, so that the page stays alive.

/** Work that is under way. */
export interface Work<T> {
  /** Does one slice, and returns whether that was the last. */
  advance(): boolean;
  progress(): number;
  /** Hands the result over. */
  finish(): T;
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
const TURN_MS = 8;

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

/** Works on a job for one turn, and returns its result if that was enough. */
export function workOneTurn<T>(job: Work<T>): T | undefined {
  return takeTurn(() => job.advance()) ? job.finish() : undefined;
}

export function finishNow<T>(job: Work<T>): T {
  while (!job.advance());
  return job.finish();
}

/** Finishes a job turn by turn. `proceed` gets the progress, and can cancel. */
export async function finish<T>(
  job: Work<T>,
  proceed?: (progress: number) => boolean,
): Promise<T | undefined> {
  for (;;) {
    await yieldToPage();
    if (proceed?.(job.progress()) === false) {
      job.free();
      return undefined;
    }
    const result = workOneTurn(job);
    if (result !== undefined) return result;
  }
}

/** Async work awaits this between slices, with the share that is done. It cancels the work by throwing. */
export type Pause = (progress: number) => unknown;

export const noPause: Pause = () => {};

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
