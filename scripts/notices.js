// The licence notices of the code that dist/ bundles, taken from the packages themselves.

import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { TARGET } from './setup.js';
import { ask, Failure, manifestOf, packageFolder } from './shell.js';
import { cargoMetadata } from './wasm.js';

const bundled = new Set();

/** A Vite plugin that notes each npm package that ends up in a bundle. */
export const notePackages = {
  name: 'note-packages',
  renderChunk(_, { moduleIds }) {
    for (const id of moduleIds) {
      const name = /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(id)?.[1];
      if (name) bundled.add(name);
    }
  },
};

function crates() {
  const tree = [
    'tree',
    '--locked',
    '--target',
    TARGET,
    '--edges',
    'normal,no-proc-macro',
    '--prefix',
    'none',
  ];
  const linked = ask('cargo', tree)
    .split('\n')
    .map((line) => line.split(' ', 2).join(' '));
  return cargoMetadata()
    .packages.filter(({ name, version, source }) => source && linked.includes(`${name} v${version}`))
    .map((crate) => ({ ...crate, folder: dirname(crate.manifest_path) }));
}

/** Call it after the last bundle. Packages that have the same text share it. */
export function notices() {
  const packages = [...bundled].sort().map((name) => ({ ...manifestOf(name), folder: packageFolder(name) }));
  const owners = new Map();
  for (const { name, version, license, folder } of [...packages, ...crates()]) {
    const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice|copying)/i.test(file));
    if (files.length === 0) throw new Failure(`${name} is bundled, but has no licence file.`);
    for (const file of files) {
      const text = readFileSync(join(folder, file), 'utf8').trim();
      owners.set(text, [...(owners.get(text) ?? []), `${name} ${version} (${license})`]);
    }
  }
  const heading =
    'Latecomer bundles the packages below, and parts of the Rust standard library (MIT OR Apache-2.0).';
  const sections = [...owners].map(([text, names]) => `${names.join('\n')}\n\n${text}`);
  return `${[heading, ...sections].join(`\n\n${'='.repeat(80)}\n`)}\n`;
}
