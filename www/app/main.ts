import '../player/theme.css';
import '../player/controls.css';
import '../player/form.css';
import './app.css';
import './share/share.css';
import { PlayerElement } from '../player/element.js';
import { FEATURES } from '../player/features/index.js';
import { studioBuild } from '../studio/build.js';
import { App } from './app.js';

class StudioPlayer extends PlayerElement {
  constructor() {
    super({ ...studioBuild, loadFeatures: async () => FEATURES });
  }
}

customElements.define('latecomer-player', StudioPlayer);

const root = document.querySelector('#app') as HTMLElement;
const player = new StudioPlayer();

player.ready.then(
  () => new App(root, player).start(),
  // The player says why it could not start.
  () => root.append(player),
);
