// Compiles exported jobs, and runs on real Flink those that must give our results:
// node tests/flink/exports.js [--count N] [--seed S] [--lessons FOLDER]

import { execFileSync, spawn } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { parseArgs } from 'node:util';
import { root } from '../../scripts/shell.js';
import { importModules } from '../support/modules.js';
import { difference } from '../support/results.js';
import { awkwardCases, generatedCases, lessonCases, pacedCases, ruleCases } from './export-cases.js';

const text = { type: 'string' };
const { values } = parseArgs({ options: { count: text, seed: text, lessons: text } });
const seed = Number(values.seed ?? randomInt(2 ** 31));
const { engine, finishNow, jobSource, Loading } = await importModules(
  'runtime/loading.ts',
  'runtime/scheduler.ts',
  'studio/flink.ts',
);

/** One partition, per-event watermarks and an end, so that only the order of the input matters. */
function repeatable({ partitions, lag, compare, watermark, input = [], ...settings }) {
  const items = input.map(({ partition, end, ...item }) => (end ? { at: item.at } : item));
  const kept = items.filter((item) => Object.values(item).some((value) => value !== undefined));
  return { ...settings, watermark: { ...watermark, emit: 'per-event' }, input: [...kept, { end: true }] };
}

function canRepeat({ time, window, watermark }) {
  return window.type === 'count' || (time !== 'processing' && watermark?.type !== 'clock-lag');
}

/** A real job has its own clock, and does not print the watermark. */
function comparable(results) {
  return results.filter(({ kind }) => kind !== 'watermark').map(({ at, watermark, ...result }) => result);
}

/** The page's lines for the settings, inside the least that they need to compile. */
function around(snippet, job) {
  const [statements, aggregate] = snippet.split(/(?=^static class)/m);
  return `${job.match(/^import .*/gm).join('\n')}
    class Snippet {
      void build(StreamExecutionEnvironment env, Source<Event, ?, ?> source) { ${statements} }
      static class Event { long time; String key; double value; boolean marker; }
      ${aggregate}
    }`;
}

const folder = join(root, 'tests', 'output', 'exports');
const files = [join(root, 'tests', 'flink', 'RunJobs.java')];
const runs = [];
const totals = {};
rmSync(folder, { recursive: true, force: true });

function add({ group, name, scenario }, shouldRun) {
  const trace = finishNow(new Loading(engine, JSON.stringify(scenario)));
  const job = Array.from(jobSource(engine, trace), ([text]) => text).join('');
  const [id, { java, caveats }] = [`job${files.length}`, trace.flinkSnippet()];
  mkdirSync(join(folder, id), { recursive: true });
  for (const [file, source] of [
    ['LatecomerJob.java', job],
    ['Snippet.java', around(java, job)],
  ]) {
    files.push(join(folder, id, file));
    writeFileSync(files.at(-1), `package ${id};\n${source}`);
  }
  if (shouldRun && group !== 'paced' && caveats.length > 0) throw new Error(`${name}: ${caveats[0].text}`);
  if (shouldRun) runs.push({ id, group, name, expected: comparable(trace.results(0, trace.steps())) });
  totals[group] ??= { compiled: 0, run: 0, fire: 0, late: 0, different: 0 };
  totals[group].compiled += 1;
  trace.free();
}

const lessons = lessonCases(values.lessons ?? join(root, 'www', 'lessons'));
if (lessons.length === 0) throw new Error('There are no lessons to export.');
for (const one of [
  ...lessons,
  ...ruleCases(),
  ...generatedCases(seed, Number(values.count ?? 60)),
  ...awkwardCases(),
]) {
  add(one, false);
  if (canRepeat(one.scenario)) add({ ...one, scenario: repeatable(one.scenario) }, true);
}
for (const one of pacedCases()) add(one, true);

console.log(`Compiling ${(files.length - 1) / 2} exports and running ${runs.length}, from seed ${seed}.`);
const jar = execFileSync('bash', [join(root, 'tests', 'flink', 'oracle'), '--jar'], {
  encoding: 'utf8',
}).trim();
const classes = join(folder, 'classes');
execFileSync('javac', ['-proc:none', '-encoding', 'US-ASCII', '-cp', jar, '-d', classes, ...files], {
  stdio: 'inherit',
});

const flink = spawn('java', ['-cp', jar + delimiter + classes, 'RunJobs', ...runs.map(({ id }) => id)]);
createInterface({ input: flink.stderr }).on(
  'line',
  (line) => line.startsWith('SLF4J') || console.error(line),
);
let [finished, printed] = [0, []];
for await (const line of createInterface({ input: flink.stdout })) {
  if (line !== 'done') {
    printed.push(JSON.parse(line));
    continue;
  }
  const { id, group, name, expected } = runs[finished++];
  const found = difference(printed, expected);
  if (found) console.error(`${name} (${id}): ${found}`);
  for (const { kind } of printed) totals[group][kind] += 1;
  totals[group].run += 1;
  totals[group].different += found ? 1 : 0;
  printed = [];
}

console.table(totals);
if (finished < runs.length) console.error(`Flink stopped in ${runs[finished].name} (${runs[finished].id}).`);
process.exitCode =
  finished === runs.length && Object.values(totals).every(({ different }) => different === 0) ? 0 : 1;
