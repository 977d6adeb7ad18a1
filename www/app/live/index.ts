// What the app needs of live demos and presenter mode.

import { adopt } from '../../player/styles.js';
import './live.css';
import { controllerOf, type PlayerElement } from '../../player/element.js';
import { type Host, Live } from './live.js';
import inPlayer from './player.css?inline';
import { Presenter } from './presenter.js';

export { liveMenu, livePanel } from './panel.js';
export type { Live, Presenter };

export function addLive(host: Host, player: PlayerElement): [Live, Presenter] {
  adopt(controllerOf(player).root, inPlayer);
  return [new Live(host, player), new Presenter(host, player)];
}
