// Turns the element's short attributes into a scenario. They have no braces, so MDX and Vue leave them alone.

import type { Engine, Wasm } from '../runtime/engine.js';
import type { Command } from '../runtime/generated.js';
import { withTrace } from '../runtime/loading.js';
import type { Words } from '../runtime/messages.js';
import type { Item, Scenario } from '../runtime/scenario.js';
import type { SCENARIO_ATTRIBUTES } from './attribute-names.js';

type Fields = Record<string, unknown>;

/** Takes the attribute's text, and what the scenario has so far. */
type Parser = (text: string, scenario: Scenario) => Fields;

const numbers = (wasm: Wasm) => ({
  duration: (text = '') => wasm.writeDuration(wasm.readDuration(text)),
  number: (text = '') => wasm.readNumber(text),
});

/** `5 s` is one word; `every`, `/` and commas only separate. */
const wordsOf = (text: string) =>
  text
    .replace(/(\d)\s+(?=(ms|s|min|h|d)\b)/g, '$1')
    .split(/[\s,/]+/)
    .filter((word) => word && word !== 'every');

/** Names the words after a type. One too many is kept, so that the engine refuses it by name. */
function named(values: string[], names: string[], read: (text: string) => unknown): Fields {
  return Object.fromEntries(
    values.map((value, index) => (names[index] ? [names[index], read(value)] : [value, true])),
  );
}

const WINDOWS: Record<string, string[]> = {
  tumbling: ['size'],
  sliding: ['size', 'slide'],
  session: ['gap'],
  count: ['size', 'slide'],
};

const inWatermark =
  (field: string, read: (text: string) => unknown): Parser =>
  (text, { watermark }) => ({ watermark: { ...watermark, [field]: read(text) } });

const parsers = (
  engine: Engine,
  { duration, number } = numbers(engine.wasm),
): Record<(typeof SCENARIO_ATTRIBUTES)[number], Parser> => ({
  time: (time) => ({ time }),
  window(text) {
    const [type = '', ...values] = wordsOf(text);
    return { window: { type, ...named(values, WINDOWS[type] ?? [], type === 'count' ? number : duration) } };
  },
  offset: (text, { window }) => ({ window: { ...window, offset: duration(text) } }),
  watermark: inWatermark('type', String),
  delay: inWatermark('delay', duration),
  interval: inWatermark('interval', duration),
  emit: inWatermark('emit', String),
  'idle-timeout': inWatermark('idleTimeout', duration),
  'allowed-lateness': (text) => ({ allowedLateness: duration(text) }),
  'late-data': (lateData) => ({ lateData }),
  trigger(text, { time }) {
    const words = wordsOf(text);
    const [name = 'default', ...values] = words.filter((word) => word !== 'purge');
    const type = name === 'continuous' ? `continuous-${time === 'processing' ? time : 'event'}-time` : name;
    const fields = type === 'count' ? named(values, ['count'], number) : named(values, ['every'], duration);
    return { trigger: { type, ...fields, ...(words.includes('purge') && { purge: true }) } };
  },
  aggregate: (aggregate) => ({ aggregate }),
  partitions: (text) => ({ partitions: number(text) }),
  lag(text) {
    const lags = wordsOf(text).map(duration);
    return { lag: lags.length === 1 ? lags[0] : lags };
  },
  outputs: (text) => ({ outputs: number(text) }),
  'time-zone': (timeZone) => ({ timeZone }),
  axis: (axis) => ({ axis }),
  view: (view) => ({ view }),
  events: (text, scenario) => ({ input: items(engine, text, scenario) }),
});

/** Each entry is a line as the Send bar reads it, and may end in `@` and its clock. */
function items(engine: Engine, text: string, { timeZone }: Scenario): Item[] {
  const input: Item[] = [];
  let [clock, key]: [number, string | undefined] = [0, undefined];
  withTrace(engine, { window: { type: 'count', size: 1 }, timeZone }, (notation) => {
    for (const entry of text.split(/[;；\n]/.test(text.trim()) ? /[;；\n]/ : /[,，]/)) {
      const [line = '', arrival] = entry.split(/\s@(?=[^@]*$)/);
      for (const command of notation.readCommands(line) as Command[]) {
        clock = arrival
          ? notation.readTime(arrival, true)
          : clock + (command.kind === 'wait' ? command.duration : 1000);
        const item: Item = arrival || command.kind === 'wait' ? { at: clock } : {};
        if (command.kind === 'event') {
          key = command.key ?? key;
          Object.assign(item, {
            time: command.time,
            key,
            value: command.value ?? undefined,
            marker: command.marker || undefined,
          });
        }
        if (command.kind === 'watermark') item.watermark = command.time;
        if (command.kind === 'end') item.end = true;
        if (command.kind !== 'wait') item.partition = command.partition ?? undefined;
        input.push(item);
      }
    }
  });
  return input;
}

/** `base` with the attributes that are set laid over it. An unreadable one is named in the error. */
export function withAttributes(
  engine: Engine,
  base: Scenario,
  get: (name: string) => string | null | undefined,
  words: Words,
): Scenario {
  const scenario = { ...base };
  for (const [name, read] of Object.entries(parsers(engine))) {
    const text = get(name)?.trim();
    try {
      if (text) Object.assign(scenario, read(text, scenario));
    } catch (cause) {
      throw new Error(words.say('error.at', { path: name, advice: words.advice(cause) }), { cause });
    }
  }
  return scenario;
}
