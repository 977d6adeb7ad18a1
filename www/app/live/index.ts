// What the app needs of live demos and presenter mode.

import './live.css';
import type { PlayerElement } from '../../player/element.js';
import { type Host, Live } from './live.js';

import { Presenter } from './presenter.js';

export { liveMenu, livePanel } from './panel.js';
export type { Live, Presenter };

export function addLive(host: Host, player: PlayerElement): [Live, Presenter] {
  return [new Live(host, player), new Presenter(host, player)];
}
