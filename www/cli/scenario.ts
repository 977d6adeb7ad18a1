// Runs the scenario in a file, for the commands that take one.

import { Loading } from '../runtime/loading.js';
import { finishNow } from '../runtime/scheduler.js';
import { type StudioTrace, studioBuild } from '../studio/build.js';
import { readText } from './io.js';

/** With `parsed`, the result has the scenario as an object too. */
export async function runFile(file: string, parsed = false) {
  const [text, engine] = await Promise.all([readText(file), studioBuild.loadEngine()]);
  const loading = new Loading(engine, text, { parsed });
  const trace = finishNow(loading) as StudioTrace;
  return { engine, trace, scenario: loading.scenario };
}
