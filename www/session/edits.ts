// Edits to a scenario's text. Each returns a new scenario, and keeps what the user wrote elsewhere.

import type { Trace } from '../runtime/engine.js';
import type { Item, Scenario } from '../runtime/scenario.js';

function withoutUndefined<T extends object>(object: T): T {
  return Object.fromEntries(Object.entries(object).filter(([, value]) => value !== undefined)) as T;
}

/** Sets some fields; `undefined` removes one. */
export function patched<T extends object>(object: T, changes: Partial<T>): T {
  return withoutUndefined({ ...object, ...changes });
}

/** Gives every item the `at` in `clocks`, spelling out only those that are missing or differ from `before`. */
export function withClocks(input: Item[], trace: Trace, clocks: ArrayLike<number>, before = clocks): Item[] {
  return input.map((item, index) => {
    const at = clocks[index] ?? 0;
    if (item.at !== undefined && at === before[index]) return item;
    if (typeof item.at === 'number') return { ...item, at };
    const { at: _, ...rest } = item;
    return { at: trace.writeTime(at, true), ...rest };
  });
}

export function editItem(scenario: Scenario, trace: Trace, index: number, changes: Item): Scenario {
  // Later items that take their `at` from this one would move with it.
  const input =
    'at' in changes ? withClocks(scenario.input ?? [], trace, trace.clocks()) : (scenario.input ?? []);
  return { ...scenario, input: input.with(index, patched(input[index] ?? {}, changes)) };
}

export function removeItem(scenario: Scenario, index: number): Scenario {
  return { ...scenario, input: (scenario.input ?? []).toSpliced(index, 1) };
}

/** Changes the order of arrival. The items move; the moments at which something arrives stay. */
export function moveItem(scenario: Scenario, from: number, to: number): Scenario {
  const input = scenario.input ?? [];
  const order = input.toSpliced(from, 1).toSpliced(to, 0, input[from] ?? {});
  const placed = order.map((item, index) =>
    item.at === input[index]?.at ? item : patched(item, { at: input[index]?.at }),
  );
  return { ...scenario, input: placed };
}

/** Inserts bare items at the clocks in `waits`, and delays the rest of the script by `duration`. */
export function insertPause(
  scenario: Scenario,
  trace: Trace,
  index: number,
  waits: number[],
  duration: number,
): Scenario {
  const before = trace.clocks();
  const clocks = before.map((at, other) => (other < index ? at : at + duration));
  const input = withClocks(scenario.input ?? [], trace, clocks, before);
  const pause = waits.map((at) => ({ at: trace.writeTime(at, true) }));
  return { ...scenario, input: input.toSpliced(index, 0, ...pause) };
}
