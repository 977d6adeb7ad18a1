// Runs programs for the other scripts. It uses Node alone, because it runs before `npm ci`.

import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

/** A failure that its message explains, so it is shown without a stack trace. */
export class Failure extends Error {}

/** Runs a program in the open, and resolves to whether it succeeded. */
export function attempt(command, args = [], options = {}) {
  const child = spawn(command, args, { cwd: root, stdio: 'inherit', ...options });
  return once(child, 'exit').then(
    ([status]) => status === 0,
    () => false,
  );
}

export async function run(command, args = [], options = {}) {
  if (!(await attempt(command, args, options))) throw new Failure(`Failed: ${[command, ...args].join(' ')}`);
}

/** A program's output, or undefined if it is missing or fails. */
export function ask(command, args = []) {
  const result = spawnSync(command, args, { cwd: root, encoding: 'utf8', maxBuffer: 2 ** 26 });
  return result.status === 0 ? result.stdout.trim() : undefined;
}

export const packageFolder = (name) => join(root, 'node_modules', name);
export const manifestOf = (name) =>
  JSON.parse(readFileSync(join(packageFolder(name), 'package.json'), 'utf8'));

/** Runs a dev dependency's program. Not through npm, which on Windows needs a shell, and that splits paths at spaces. */
export function runTool(name, program, args = []) {
  return run(process.execPath, [join(packageFolder(name), manifestOf(name).bin[program]), ...args]);
}

export async function main(task) {
  try {
    await task();
  } catch (error) {
    console.error(error instanceof Failure ? error.message : error);
    process.exit(1);
  }
}
