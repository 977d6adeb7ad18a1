// Tells the page what the playhead has moved over.

import type { Result } from '../runtime/results.js';
import type { Session } from '../session/session.js';
import { emit } from './events.js';

/** A leap across a large run reports only its last stretch. */
const MAX_STEPS_REPORTED = 2000;

export class Reporter {
  private step = 0;
  private loads = 0;

  constructor(private readonly element: Element) {}

  /** Called once the page has settled, so that moves made on the way to a step go unreported. */
  report({ playback: { step }, steps, trace, loads }: Session): void {
    const from = loads === this.loads ? this.step : 0;
    const hasMoved = step !== this.step;
    [this.step, this.loads] = [step, loads];
    const results: Result[] =
      step > from ? trace.results(Math.max(from + 1, step - MAX_STEPS_REPORTED), step) : [];
    if (hasMoved) emit(this.element, 'latecomer-step', { step, steps });
    for (const result of results) {
      if (result.kind === 'fire') emit(this.element, 'latecomer-fire', result);
      if (result.kind === 'late') emit(this.element, 'latecomer-late', result);
    }
  }
}
