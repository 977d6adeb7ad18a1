// Biome refuses import cycles between files. This refuses them between folders, type imports included.

import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { test } from 'node:test';

const src = new URL('../../src/', import.meta.url);
const www = new URL('../../www/', import.meta.url);

/** For each folder, the other folders that its files import from. */
function importsByFolder() {
  const imports = new Map();
  // The generated bindings are a part of `runtime`.
  const files = readdirSync(www, { recursive: true }).filter((file) => /(?<!\.d)\.ts$/.test(file));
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

test('each Rust module uses only those that lib.rs lists before it', () => {
  const text = (file) => readFileSync(new URL(file, src), 'utf8');
  const order = [...text('lib.rs').matchAll(/^mod (\w+);/gm)].map(([, name]) => name);
  const files = readdirSync(src, { recursive: true }).filter((file) => /^(?!lib\.|.*test).*\.rs$/.test(file));
  assert.ok(order.includes('engine') && files.length > 100);
  for (const file of files.map((name) => name.replaceAll('\\', '/'))) {
    const allowed = order.slice(0, order.indexOf(/^\w+/.exec(file)[0]) + 1);
    for (const [, used] of text(file)
      .split('#[cfg(test)]\nmod tests {')[0]
      .matchAll(/\bcrate::(\w+)/g))
      assert.ok(allowed.includes(used) || used === 'testing', `${file} uses ${used}`);
  }
});
