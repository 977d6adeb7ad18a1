import { PlayerElement } from './player/element.js';
import type { LatecomerEventMap } from './player/events.js';
import { playerBuild } from './runtime/player-build.js';

export type { LatecomerEventMap };

const loadFeatures = async () => (await import('./player/features/index.js')).FEATURES;

export class LatecomerPlayer extends PlayerElement {
  constructor() {
    super({ ...playerBuild, loadFeatures });
  }
}

declare global {
  interface GlobalEventHandlersEventMap extends LatecomerEventMap {}
  interface HTMLElementTagNameMap {
    'latecomer-player': LatecomerPlayer;
  }
}

// Documentation sites import this while rendering on a server, and some load it twice.
if (globalThis.customElements && !customElements.get('latecomer-player')) {
  customElements.define('latecomer-player', LatecomerPlayer);
}
