// Makes the engine's edits in a scenario's object too, so that the rest stays as the user wrote it.

import type { Edited } from './engine.js';
import type { Item, Scenario } from './format.js';
import { PART_ITEMS, type Patch } from './scenario-text.js';
import type { Task } from './scheduler.js';

/** Old items that stay, or one item with changes: an old one by its index, or a new one. */
type Piece = { keep: number; count: number } | { item: number | Item; set: Patch<Item> };

/** Sets some fields; `null` or `undefined` removes one. */
export function patched<T extends object>(object: T, patch: Patch<T> = {}): T {
  const isRemoved = (name: string) => Object.hasOwn(patch, name) && (patch[name as keyof T] ?? null) === null;
  return Object.fromEntries(
    Object.entries({ ...object, ...patch }).filter(([name]) => !isRemoved(name)),
  ) as T;
}

function itemsOf(piece: Piece, old: Item[]): Item[] {
  if ('keep' in piece) return old.slice(piece.keep, piece.keep + piece.count);
  const item = typeof piece.item === 'number' ? old[piece.item] : piece.item;
  // An `at` reads best at the front.
  return [patched({ ...(piece.set.at !== undefined && { at: 0 }), ...item }, piece.set)];
}

export function* applyPatch(scenario: Scenario, edited: Edited): Task<Scenario> {
  const settings = patched(scenario, JSON.parse(edited.settingsPatch()));
  const input: Item[] = [];
  for (;;) {
    const part = edited.inputPatch(input.length, input.length + PART_ITEMS);
    if (part === undefined) return settings;
    for (const piece of JSON.parse(part) as Piece[]) input.push(...itemsOf(piece, scenario.input ?? []));
    if (input.length === edited.items()) return { ...settings, input };
    yield input.length / edited.items();
  }
}
