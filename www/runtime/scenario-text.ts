// Cuts a large scenario into its settings and short lists of items. It judges nothing: Rust reads each part.

import type { Scenario } from './scenario.js';

const PART_ITEMS = 2000;
const PART_LENGTH = 200_000;

/**
 * JSON text, or a large object's settings as text and its items as they are. With `written`, the items' text
 * is kept there as it is made, and a second reading gets the same even if their owner has changed them.
 */
export type ScenarioText = string | { head: string; input: unknown[]; written?: string[] };

export interface Parts {
  head: string;
  items: number;
  lists: Iterable<string>;
  /** How many lists there are. */
  count: number;
}

export function toText(scenario: unknown): ScenarioText {
  if (typeof scenario === 'string') return scenario;
  const { input, toJSON } = Object(scenario);
  if (!Array.isArray(input) || input.length <= PART_ITEMS || toJSON)
    return JSON.stringify(scenario) ?? 'null';
  return { head: JSON.stringify({ ...(scenario as object), input: [] }), input: input.slice() };
}

/** The scenario as an object. Editors on Windows begin a text with a byte-order mark. */
export function parseText(text: ScenarioText): Scenario {
  if (typeof text === 'string') return JSON.parse(text.replace(/^\uFEFF+/, ''));
  return { ...JSON.parse(text.head), input: text.input };
}

export function* partsOf(input: unknown[], written?: string[]): Generator<string> {
  for (let part = 0; part * PART_ITEMS < input.length; part += 1) {
    const text = written?.[part] ?? JSON.stringify(input.slice(part * PART_ITEMS, (part + 1) * PART_ITEMS));
    if (written) written[part] = text;
    yield text;
  }
}

/** Yields its progress. A text that is short, or has no list of items to cut, gives no parts. */
export function* split(text: ScenarioText): Generator<number, Parts | undefined> {
  if (typeof text !== 'string') {
    const { head, input, written } = text;
    return { head, items: input.length, lists: partsOf(input, written), count: input.length / PART_ITEMS };
  }
  if (text.length <= PART_LENGTH) return undefined;
  const scan: Scan = { at: 0, depth: 0, name: '', items: 1, cuts: [], isDone: false };
  while (!scan.isDone && scan.at < text.length) {
    scanUntil(text, Math.min(scan.at + PART_LENGTH, text.length), scan);
    yield scan.at / text.length;
  }
  const { cuts, items } = scan;
  if (!scan.isDone) return undefined;
  function* lists(text: string) {
    for (let index = 1; index < cuts.length; index += 1) {
      const list = text.slice((cuts[index - 1] ?? 0) + 1, cuts[index]);
      // A comma too many must stay an error when the cut falls on it.
      yield cuts.length > 2 && !list.trim() ? '[,]' : `[${list}]`;
    }
  }
  const head = text.slice(0, (cuts[0] ?? 0) + 1) + text.slice(cuts.at(-1));
  return { head, items, lists: lists(text), count: cuts.length - 1 };
}

interface Scan {
  at: number;
  depth: number;
  /** The last string at the top level. */
  name: string;
  items: number;
  /** The places of the input's brackets, and of some commas between its items. */
  cuts: number[];
  isDone: boolean;
}

const [QUOTE, COMMA, LIST, BACKSLASH, LIST_END, OBJECT, OBJECT_END] = [34, 44, 91, 92, 93, 123, 125];

function scanUntil(text: string, until: number, scan: Scan): void {
  const { cuts } = scan;
  let { at, depth } = scan;
  for (; at < until && !scan.isDone; at += 1) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) {
      const start = at;
      for (at += 1; at < text.length && text.charCodeAt(at) !== QUOTE; at += 1)
        if (text.charCodeAt(at) === BACKSLASH) at += 1;
      if (depth === 1) scan.name = text.slice(start + 1, at);
    } else if (code === LIST || code === OBJECT) {
      depth += 1;
      if (depth === 2 && code === LIST && scan.name === 'input') cuts.push(at);
    } else if (code === LIST_END || code === OBJECT_END) {
      depth -= 1;
      scan.isDone = depth === 1 && cuts.length > 0;
      if (scan.isDone) cuts.push(at);
    } else if (code === COMMA && depth === 2 && cuts.length > 0) {
      scan.items += 1;
      if (at - (cuts[cuts.length - 1] ?? 0) > PART_LENGTH) cuts.push(at);
    }
  }
  scan.at = at;
  scan.depth = depth;
}

/** JSON would drop an `undefined`, which here means "back to the default". */
export function changesText(changes: object): string {
  return JSON.stringify(
    Object.fromEntries(Object.entries(changes).map(([name, value]) => [name, value ?? null])),
  );
}
