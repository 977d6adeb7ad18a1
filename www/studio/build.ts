// The build for the app and the command: the player's, with import, tune and export.

import file from 'virtual:wasm/studio';
import { type Build, engineLoader } from '../runtime/build.js';
import type { Engine } from '../runtime/engine.js';
import * as wasm from '../runtime/wasm/studio/latecomer.js';
import type { Session } from '../session/session.js';
import { WORDS } from './words.js';

export type StudioEngine = Engine<typeof wasm>;
export type StudioTrace = wasm.Trace;
export type { ImportJob, Tuner } from '../runtime/wasm/studio/latecomer.js';

/** A session on this build. */
export interface StudioSession extends Session {
  readonly engine: StudioEngine;
  readonly trace: StudioTrace;
}

// These keep no state, so they need no handle.
export { showDuration } from '../runtime/wasm/studio/latecomer.js';

export const studioBuild = {
  loadEngine: engineLoader(async () => wasm, file),
  loadWords: async (language) => WORDS[language],
} satisfies Build;
