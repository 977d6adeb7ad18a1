// A build: one wasm file, with the messages that it needs. An entry file chooses one for its whole page.

import { Engine, type Wasm } from './engine.js';
import type { Language, Words } from './messages.js';

export interface Build {
  loadEngine(): Promise<Engine>;
  loadWords(language: Language): Promise<Words>;
}

/** Gives a wasm file's address, or its bytes. */
export type WasmFile = () => URL | Uint8Array<ArrayBuffer> | Promise<URL | Uint8Array<ArrayBuffer>>;

async function bytesOf(file: WasmFile): Promise<BufferSource> {
  const url = await file();
  if (!(url instanceof URL)) return url;
  const files = url.protocol === 'file:' && globalThis.process?.getBuiltinModule?.('node:fs/promises');
  if (files) return new Uint8Array(await files.readFile(url));
  // Not streamed, because that fails when a server sends the wrong content type.
  const response = await fetch(url).catch(() => undefined);
  if (!response?.ok) throw new Error(`Could not load ${url}${response ? ` (HTTP ${response.status})` : ''}.`);
  return response.arrayBuffer();
}

/** A function that loads an engine once, and tries again if that failed. */
export function engineLoader<Exports extends Wasm>(
  bindings: () => Promise<Exports>,
  file: WasmFile,
): () => Promise<Engine<Exports>> {
  let loading: Promise<Engine<Exports>> | undefined;
  const load = async () => {
    const [wasm, module_or_path] = await Promise.all([bindings(), bytesOf(file)]);
    await wasm.default({ module_or_path });
    return new Engine(wasm);
  };
  return () => {
    loading ??= load().catch((error) => {
      loading = undefined;
      throw error;
    });
    return loading;
  };
}
