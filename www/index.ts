import { playerBuild } from './runtime/player-build.js';
import { type Run, startRun } from './runtime/run.js';
import type { Scenario } from './runtime/scenario.js';

export { ScenarioError } from './runtime/errors.js';
export type { Duration, Item, Result, Scenario, Summary, Time } from './runtime/scenario.js';
export type { Run };

/** Runs a scenario, given as an object or as JSON text. A bad one rejects with a `ScenarioError`. */
export function simulate(scenario: Scenario | string): Promise<Run> {
  return startRun(playerBuild.loadEngine, scenario);
}
