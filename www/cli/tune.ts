// latecomer tune: the tables of the app's Tune panel, as text.

import { parseArgs } from 'node:util';
import { ScenarioError } from '../runtime/errors.js';
import {
  curveTable,
  DEFAULT_GOAL,
  histogramTable,
  percentileTable,
  type Table,
  verdict,
} from '../studio/figures.js';
import { WORDS } from '../studio/words.js';
import { print } from './io.js';
import { runFile } from './scenario.js';

const words = WORDS.en;

function aligned(table: Table): string {
  const width = (column: number) => Math.max(...table.map((row) => row[column]?.length ?? 0));
  return table.map((row) => row.map((cell, column) => cell.padStart(width(column))).join('  ')).join('\n');
}

/** The tuner's refusals are worded in the locale files. */
function worded<T>(prefix: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw error instanceof ScenarioError ? new Error(prefix + words.advice(error)) : error;
  }
}

export async function tune(args: string[]): Promise<void> {
  const options = { goal: { type: 'string', default: DEFAULT_GOAL } } as const;
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const [file, ...others] = positionals;
  if (file === undefined || others.length > 0) throw new Error('tune takes one FILE. See latecomer --help.');
  const { engine, trace } = await runFile(file);
  const tuner = worded('', () => new engine.wasm.Tuner(trace));
  engine.free(trace);
  worded('--goal: ', () => tuner.aim(values.goal));
  while (!tuner.advance(2 ** 30));

  const tuning = tuner.tuning();
  const histograms = tuning.disorder.slice(0, 1).filter(({ bins }) => bins.length > 0);
  const paragraphs = [
    words.say('tune.disorder-note'),
    aligned(percentileTable(tuning, words)),
    ...histograms.map((whole) => aligned(histogramTable(whole, words))),
    aligned(curveTable(tuning, words)),
    ...tuning.notes.map((note) => words.message(note)),
    verdict(tuning, words),
  ];
  await print(`${paragraphs.join('\n\n')}\n`);
}
