// latecomer export FILE [-o OUT]

import { parseArgs } from 'node:util';
import { print, writeText } from './io.js';
import { runFile } from './scenario.js';

export async function exportJob(args: string[]): Promise<void> {
  const options = { output: { type: 'string', short: 'o' } } as const;
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const [file, ...others] = positionals;
  if (file === undefined || others.length > 0)
    throw new Error('export takes one FILE. See latecomer --help.');
  if (values.output !== undefined && !values.output.endsWith('.java'))
    throw new Error(`-o takes a name that ends in .java, as javac needs, not "${values.output}".`);
  const java = (await runFile(file)).trace.flinkJob();
  await (values.output === undefined ? print(java) : writeText(values.output, java));
}
