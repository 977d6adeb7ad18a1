// Weighs files of dist/ as a server would send them.

import { readdirSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';

const dist = new URL('../dist/', import.meta.url);

export const gzippedSize = (file) => gzipSync(readFileSync(new URL(file, dist))).length;

export function reportSize() {
  console.log('Bytes after gzip at its default level. docs/size.md says which files a page downloads.\n');
  for (const file of readdirSync(dist).filter((name) => /\.(js|wasm)$/.test(name)))
    console.log(`${gzippedSize(file).toLocaleString('en').padStart(9)}  ${file}`);
}
