// Biome refuses import cycles between files. This refuses them between folders, type imports included.

import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { test } from 'node:test';

const www = new URL('../../www/', import.meta.url);

/** For each folder, the other folders that its files import from. */
function importsByFolder() {
  const imports = new Map();
  const files = readdirSync(www, { recursive: true }).filter((file) => file.endsWith('.ts'));
  for (const file of files.map((name) => name.replaceAll('\\', '/'))) {
    const folder = posix.dirname(file);
    const others = imports.get(folder) ?? new Set();
    for (const [, path] of readFileSync(new URL(file, www), 'utf8').matchAll(
      /(?:from |import ?\(?)'(\.[^']+)'/g,
    ))
      others.add(posix.dirname(posix.join(folder, path)));
    others.delete(folder);
    imports.set(folder, others);
  }
  return imports;
}

test('no folder imports from one that imports from it, directly or not', () => {
  const imports = importsByFolder();
  assert.ok(imports.get('player').has('session') && imports.get('.').has('player/features'));
  const follow = (path) => {
    for (const next of imports.get(path.at(-1)) ?? []) {
      assert.ok(!path.includes(next), [...path, next].join(' → '));
      follow([...path, next]);
    }
  };
  for (const folder of imports.keys()) follow([folder]);
});
