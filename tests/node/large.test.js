// Large scenarios are read in parts, which must never show in what comes out.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { load } from '../../bench/load.js';
import { simulate } from '../../dist/index.js';

const scenario = load(12_000);
scenario.input.forEach((event, index) => {
  event.key = ['a"],[', '\\', '{"input":[', '键'][index % 4];
  if (index % 1000 === 999) event.at += 1;
});
const text = JSON.stringify(scenario);

test('text, indented text and an object give what one whole read gives', async () => {
  const whole = await simulate({ ...scenario, input: [] });
  whole.configure({ input: scenario.input });
  const { input, ...settings } = scenario;
  const reordered = { title: 'input', lesson: { input: [1] }, input, lag: [0, 0, 0, 0], ...settings };
  const sources = [
    scenario,
    text,
    `\ufeff${JSON.stringify(reordered, null, 2)}`,
    text.replace('"input"', '"\\u0069nput"'),
  ];
  for (const source of sources) assert.deepEqual((await simulate(source)).results(), whole.results());
});

test('an error in a later part names its place in the whole', async () => {
  const wrong = { ...scenario, input: scenario.input.with(11_000, { time: 'soon' }) };
  for (const source of [wrong, JSON.stringify(wrong)])
    await assert.rejects(simulate(source), { path: 'input[11000].time' });
  const unwritable = { ...scenario, input: scenario.input.with(11_000, { time: 1, value: 1 / 0 }) };
  await assert.rejects(simulate(unwritable), /input\[11000\]\.value: Infinity /);
  const lines = JSON.stringify(scenario, null, 1).split('\n');
  await assert.rejects(simulate(lines.with(70_000, '?').join('\n')), /line 70001, column 1\b/);
  const open = text.slice(0, -2);
  for (const broken of [open, `${open}${' '.repeat(300_000)},]}`, `${open}}}`, `${text}x`])
    await assert.rejects(simulate(broken), /not valid JSON/);
  await assert.rejects(simulate(`${open}],"input":[]}`), /appears twice/);
});

test('input past a limit is refused without the memory that it would take', () => {
  const program = `
    import { simulate } from ${JSON.stringify(import.meta.resolve('../../dist/index.js'))};
    const window = { type: 'tumbling', size: 5 };
    const many = { window, input: Array(2_000_001).fill({ time: 0 }) };
    for (const source of [many, JSON.stringify(many), ' '.repeat(2 ** 28 + 1)])
      await simulate(source).catch((error) => console.log(error.message));`;
  // 64 MB of wasm memory holds the text, but not its items.
  const cap = ['--max-old-space-size=128', '--wasm-max-mem-pages=1024'];
  const { stdout } = spawnSync(process.execPath, [...cap, '--input-type=module', '-e', program], {
    encoding: 'utf8',
  });
  assert.match(stdout, /^(input: .*2 million items.*\n){2}scenario: .*256 MB/);
});

// Not in Rust, where the unoptimised engine would take half a minute to get there.
test('a trigger that cannot share sums meets the cap on a run', async () => {
  const refused = simulate({
    window: { type: 'sliding', size: 10_000, slide: 1 },
    trigger: { type: 'count', count: 1_000_000 },
    input: Array(20_000).fill({ time: 0 }),
  });
  await assert.rejects(refused, /^ScenarioError: window\.slide: the run is over the limit/);
});
