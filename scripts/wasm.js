// Compiles the crate's two builds to www/runtime/wasm, where the TypeScript imports them from.

import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { TARGET } from './setup.js';
import { ask, root, run, runTool } from './shell.js';

/** Each build's flags for Cargo. */
const BUILDS = { player: ['--no-default-features'], studio: [] };
const PROFILE = 'wasm';
const PASSES = ['-O3', '--strip-debug', '--strip-producers'];

const folder = (name) => join(root, 'www', 'runtime', 'wasm', name);
export const wasmFile = (name) => join(folder(name), 'latecomer_bg.wasm');

export function buildWasm({ optimise, names = Object.keys(BUILDS) }) {
  const { target_directory, packages } = JSON.parse(
    ask('cargo', ['metadata', '--locked', '--format-version', '1', '--filter-platform', TARGET]),
  );
  // Panic messages hold source paths, which would otherwise name this machine's folders.
  const registry = dirname(dirname(packages.find(({ name }) => name === 'serde').manifest_path));
  const remap = `target.${TARGET}.rustflags=[${JSON.stringify(`--remap-path-prefix=${registry}=`)}]`;
  const flags = ['--locked', '--lib', '--profile', PROFILE, '--target', TARGET, '--config', remap];
  const compiled = join(target_directory, TARGET, PROFILE, 'latecomer.wasm');
  for (const name of names) {
    run('cargo', ['rustc', '--crate-type', 'cdylib', ...flags, ...BUILDS[name]]);

    // wasm-opt is the slowest step of a build, so it is skipped when nothing has changed.
    const stampFile = join(folder(name), 'stamp');
    const stamp = createHash('sha256')
      .update(readFileSync(compiled))
      .update(`${optimise} ${PASSES}`)
      .digest('hex');
    if (existsSync(stampFile) && readFileSync(stampFile, 'utf8') === stamp) continue;
    run('cargo', ['run', '--locked', '--quiet', '--package', 'bindgen', '--', compiled, folder(name)]);
    if (optimise) runTool('wasm-opt', [...PASSES, wasmFile(name), '-o', wasmFile(name)]);
    writeFileSync(stampFile, stamp);
  }
}
