// Loaded before a program, it reports on descriptor 3 the time since the wasm started, and the wasm's memory.

import { writeSync } from 'node:fs';

const { instantiate } = WebAssembly;
WebAssembly.instantiate = async (...args) => {
  const made = await instantiate(...args);
  // Node has wasm of its own.
  if (!made.instance?.exports.simulation_advance) return made;
  const began = performance.now();
  // Wasm memory never shrinks, so its last size is its peak.
  const bytes = () => made.instance.exports.memory.buffer.byteLength;
  process.on('exit', () => writeSync(3, JSON.stringify({ ms: performance.now() - began, bytes: bytes() })));
  return made;
};
