// Runs the scenario in a file, for the commands that take one.

import type { Engine } from '../runtime/engine.js';
import { Loading, variantsOf } from '../runtime/loading.js';
import { finishNow } from '../runtime/scheduler.js';
import { type StudioTrace, studioBuild } from '../studio/build.js';
import { decodeScenario } from '../studio/decode.js';
import { readBytes } from './io.js';

/** With `parsed`, the result has the scenario as an object too. */
export async function runFile(file: string, parsed = false) {
  const [bytes, engine] = await Promise.all([readBytes(file), studioBuild.loadEngine()]);
  const text = await decodeScenario(engine, bytes).catch((error) => {
    throw new Error(`cannot read ${file}. ${error.message}`);
  });
  const loading = new Loading(engine, text, { parsed });
  const trace = finishNow(loading) as StudioTrace;
  return { engine, trace, scenario: loading.scenario };
}

/** Runs the other settings that the Compare view draws beside a trace. */
export function runVariants(engine: Engine, trace: StudioTrace): void {
  for (const variant of variantsOf(engine, () => trace)) trace.compareWith(finishNow(variant) as StudioTrace);
}
