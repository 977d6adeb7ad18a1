// The scenarios whose exports are checked: `{ group, name, scenario }`.

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { cases } from '../support/results.js';
import { generate } from './generate.js';

/** Every scenario in a lesson: a `scenario` or `with` replaces top-level fields for all that is beside it. */
function variants(node, base) {
  if (typeof node !== 'object' || node === null) return [];
  const { scenario, with: changes, ...others } = node;
  const fields = Object.entries({ ...base, ...scenario, ...changes }).filter(([, value]) => value !== null);
  const own = Object.fromEntries(fields);
  return [own, ...Object.values(others).flatMap((child) => variants(child, own))];
}

export function lessonCases(folder) {
  const files = readdirSync(folder).filter((file) => file.endsWith('.json'));
  return files.flatMap((file) => {
    const { lesson, ...base } = JSON.parse(readFileSync(join(folder, file), 'utf8'));
    const distinct = new Set(variants(lesson ?? {}, base).map((scenario) => JSON.stringify(scenario)));
    return [...distinct].map((text, index) => ({
      group: 'lessons',
      name: `${file} ${index}`,
      scenario: JSON.parse(text),
    }));
  });
}

export function ruleCases() {
  return cases('rules').map(({ name, scenario }) => ({ group: 'rules', name, scenario }));
}

export function generatedCases(first, count) {
  const seeds = Array.from({ length: count }, (_, index) => first + index);
  return seeds.map((seed) => ({ group: 'generated', name: `seed ${seed}`, scenario: generate(seed) }));
}

const AWKWARD_KEYS = [
  '',
  '"',
  '"""',
  '\\',
  '\\u000a',
  '\\u0022',
  '\\u',
  '*/ /* //',
  'a\nb\r',
  '\0',
  ' a, b ',
  '%41+',
  '$INPUT$',
  '用户',
  '😀',
  '\u2028',
];

/** What could break Java source: its escapes, and its limits on methods, constants and literals. */
export function awkwardCases() {
  const window = { type: 'tumbling', size: 5000 };
  const far = 100_000_000_000_000;
  const scenarios = {
    keys: { title: '*/ \\u000a', window, input: AWKWARD_KEYS.map((key, time) => ({ time, key })) },
    'a key longer than a constant': { window, input: [{ time: 1, key: 'é'.repeat(40_000) }] },
    'no input': { window },
    '100,000 events': {
      window,
      input: Array.from({ length: 100_000 }, (_, at) => ({
        at,
        time: at - ((at * 7919) % 300),
        key: `k${at % 50}`,
      })),
    },
    'large numbers': {
      window: { type: 'sliding', size: far + 1, slide: far - 1, offset: -3_000_000_001 },
      watermark: { type: 'legacy-bounded', delay: 5_000_000_001, interval: 3_000_000_001 },
      aggregate: 'min',
      input: [-far, far, -2 * far].map((time, index) => ({
        at: far,
        time,
        value: [1e150, -1e-300, 0.1][index],
      })),
    },
  };
  return Object.entries(scenarios).map(([name, scenario]) => ({ group: 'awkward', name, scenario }));
}

/** Jobs that wait on a real clock. Everything in them is seconds away from a race, so they should agree too. */
export function pacedCases() {
  const window = { type: 'tumbling', size: '5s' };
  const events = (...rows) => [
    ...rows.map(([at, time, partition]) => ({ at: `${at}s`, time: `${time}s`, partition })),
    { end: true },
  ];
  const scenarios = {
    'ticks and a long pause': {
      window,
      allowedLateness: '3s',
      input: events([0, 1], [2, 6], [4, 2], [6, 9], [1e6, 3]),
    },
    'an idle partition': {
      window,
      partitions: 2,
      watermark: { idleTimeout: '4s' },
      input: events([0, 1, 0], [0, 2, 1], [2, 7, 0], [2, 3, 0], [5, 8, 0], [8, 4, 1]),
    },
    'partitions 20 s apart': {
      window,
      partitions: 2,
      input: events([0, 21, 0], [1, 1, 1], [2, 27, 0], [3, 7, 1], [4, 2, 1], [5, 8, 1]),
    },
    'clock-lag': {
      window,
      watermark: { type: 'clock-lag', delay: '1s' },
      input: events([2, 1], [3, 2], [9, 3]),
    },
  };
  return Object.entries(scenarios).map(([name, scenario]) => ({ group: 'paced', name, scenario }));
}
