// The rows that are measured in the app, in Chromium.

import { show, startBrowser } from '../tests/support/browser.js';
import { scenarioOf } from '../tests/support/results.js';
import { load, WINDOWS } from './load.js';
import { atMost, milliseconds } from './rows.js';

/** In the page: the median time of some actions, each up to its pixels and its layout. */
export async function medianTime(player, { action, rounds }) {
  const slider = document.querySelector('[id="watermark.delay"] ~ input[type="range"]');
  const actions = {
    seek: (round) => player.seek(Math.floor(player.steps * ((round * 0.618) % 1))),
    repaint: (round) => player.seek(player.steps - (round % 2)),
    slide(round) {
      slider.value = round % 10;
      slider.dispatchEvent(new Event('input'));
    },
  };
  const surface = player.shadowRoot.querySelector('canvas').getContext('2d');
  const times = [];
  for (let round = 1; round <= rounds; round += 1) {
    await new Promise(requestAnimationFrame);
    const began = performance.now();
    actions[action](round);
    // The page renders in microtasks.
    for (let turn = 0; turn < 30; turn += 1) await undefined;
    surface.getImageData(0, 0, 1, 1);
    player.getBoundingClientRect();
    times.push(performance.now() - began);
  }
  return times.sort((a, b) => a - b)[rounds >> 1];
}

export async function* inBrowser() {
  const browser = await startBrowser();
  try {
    const page = await browser.openApp({ after() {} });
    const player = page.locator('latecomer-player');
    const time = (action, rounds) => player.evaluate(medianTime, { action, rounds });

    await show(page, scenarioOf('picture'));
    // In turns, so that a busy moment on the machine cannot fall on one side alone.
    let [slide, repaint] = [Infinity, Infinity];
    for (let turn = 0; turn < 7; turn += 1) {
      slide = Math.min(slide, await time('slide', 21));
      repaint = Math.min(repaint, await time('repaint', 21));
    }
    yield atMost(
      'A repaint → a slider’s rerun and repaint',
      `${milliseconds(repaint)} → ${milliseconds(slide)}`,
      slide / repaint,
      2,
    );

    for (const [name, window] of Object.entries(WINDOWS)) {
      const times = { in: [], out: [] };
      for (const events of [10_000, 1_000_000]) {
        await page.evaluate(
          `document.querySelector('latecomer-player').load((${load})(${events}, ${JSON.stringify(window)}))`,
        );
        times.in.push(await time('seek', 21));
        await page.getByRole('button', { name: /^Fit the whole run/ }).click();
        times.out.push(await time('seek', 21));
      }
      for (const [zoom, [small, large]] of Object.entries(times)) {
        const title = `Seek and frame, 10,000 → 1M events: ${name}, zoomed ${zoom}`;
        yield atMost(title, `${milliseconds(small)} → ${milliseconds(large)}`, large / small, 10);
      }
    }
  } finally {
    await browser.close();
  }
}
