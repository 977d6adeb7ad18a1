// The source of a Flink job, for the page and the command alike.

import type { StudioEngine, StudioTrace } from './build.js';

/** Piece by piece, each with the share that is done. The trace may be freed meanwhile. */
export function* jobSource(
  engine: StudioEngine,
  trace: StudioTrace,
): Generator<[text: string, progress: number]> {
  const job = engine.own(trace.flinkJob());
  try {
    const parts = job.partsLeft();
    for (let text = job.nextPart(); text !== undefined; text = job.nextPart())
      yield [text, 1 - job.partsLeft() / parts];
  } finally {
    engine.free(job);
  }
}
