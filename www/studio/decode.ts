// Turns a file's bytes into text.

import { noPause, type Pause } from '../runtime/scheduler.js';
import type { StudioEngine } from './build.js';
import { WORDS } from './words.js';

export const MAX_FILE_BYTES = 256 * 2 ** 20;
/** How many bytes are decoded at a time. The first piece tells the encoding. */
export const PIECE = 2 ** 18;

export function checkSize(bytes: number): void {
  if (bytes > MAX_FILE_BYTES) throw WORDS.en.error('import.limit.text');
}

export function encodingOf({ wasm }: StudioEngine, bytes: Uint8Array): string {
  return wasm.encodingOf(bytes.subarray(0, PIECE));
}

export async function* decode(bytes: Uint8Array, decoder: TextDecoder, pause: Pause): AsyncGenerator<string> {
  for (let start = 0; start < bytes.length; start += PIECE) {
    yield decoder.decode(bytes.subarray(start, start + PIECE), { stream: start + PIECE < bytes.length });
    await pause(0);
  }
}

/** A scenario has no preview in which a wrong guess would show, so it has to be in Unicode. */
export async function decodeScenario(
  engine: StudioEngine,
  bytes: Uint8Array,
  pause = noPause,
): Promise<string> {
  const encoding = encodingOf(engine, bytes);
  const decoder = new TextDecoder(encoding.startsWith('UTF') ? encoding : 'UTF-8', { fatal: true });
  let text = '';
  try {
    for await (const piece of decode(bytes, decoder, pause)) text += piece;
  } catch (error) {
    throw error instanceof TypeError ? WORDS.en.error('file.encoding') : error;
  }
  return text;
}
