// The build for embedded players and the JavaScript API. Nothing is downloaded until it is asked for.

import file from 'virtual:wasm/player';
import { type Build, engineLoader } from './build.js';
import { Words } from './messages.js';

const MESSAGES = {
  en: () => [import('../locales/player.en.json')],
  zh: () => [import('../locales/player.zh.json'), import('../locales/errors.zh.json')],
};

export const playerBuild: Build = {
  loadEngine: engineLoader(() => import('./wasm/player/latecomer.js'), file),
  async loadWords(language) {
    const parts = await Promise.all(MESSAGES[language]());
    return new Words(language, Object.assign({}, ...parts.map((part) => part.default)));
  },
};
