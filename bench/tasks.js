// The longest that the page is held up by work that can grow, beside one repaint of the same scenario.

import { startBrowser } from '../tests/support/browser.js';
import { load } from './load.js';
import { medianTime } from './page.js';
import { atMost, milliseconds } from './rows.js';

/** In the page: clicks something, and gives the longest wait between two tasks until all progress bars have gone. */
async function longestTask(player, selector) {
  const find = (what) => document.querySelector(what) ?? player.shadowRoot.querySelector(what);
  const { port1, port2 } = new MessageChannel();
  const nextTask = () =>
    new Promise((onmessage) => Object.assign(port1, { onmessage }) && port2.postMessage(0));
  let [longest, last] = [0, performance.now()];
  find(selector).click();
  for (let busyAt = last; last - busyAt < 300; last = performance.now()) {
    await nextTask();
    longest = Math.max(longest, performance.now() - last);
    if (find('progress')) busyAt = performance.now();
  }
  return longest;
}

const WHY = ['asking why', '.why .question'];
const BACK = ['a step while asking', '.transport button'];
const SLIDING = { type: 'sliding', size: '1h', slide: '1s' };

const CASES = [
  ['Sliding 1 h every 1 s, 2,000 events', [2000, SLIDING], {}, [WHY, BACK]],
  [
    'With a count trigger, 18,000 events',
    [18_000, SLIDING],
    { trigger: { type: 'count', count: 500 } },
    [WHY, BACK],
  ],
  [
    '1M events',
    [1_000_000],
    {},
    [
      ['finding a fix', '.why .question + .question'],
      ['making that fix', '.why .fix button'],
      ['sending a too-late event', '.choices button:last-child'],
      ['Save', '#file-menu button:nth-child(3)'],
      ['the Flink job', '.flink .ways button + button'],
    ],
  ],
];

export async function* longestTasks() {
  const browser = await startBrowser();
  try {
    for (const [name, input, settings, actions] of CASES) {
      const page = await browser.openApp({ after() {} });
      const player = page.locator('latecomer-player');
      await page.getByText('Take it to Flink').click();
      await page.getByRole('button', { name: 'More' }).click();
      await page.evaluate(
        `document.querySelector('latecomer-player').load({ ...(${load})(...${JSON.stringify(input)}), ...${JSON.stringify(settings)} })`,
      );
      await page.waitForFunction(() => localStorage.length > 0, undefined, { timeout: 120_000 });
      const repaint = await player.evaluate(medianTime, { action: 'repaint', rounds: 22 });
      for (const [action, selector] of actions) {
        const longest = await player.evaluate(longestTask, selector);
        yield atMost(
          `A repaint → the longest task. ${name}: ${action}`,
          `${milliseconds(repaint)} → ${milliseconds(longest)}`,
          longest / repaint,
          10,
        );
      }
      await page.context().close();
    }
  } finally {
    await browser.close();
  }
}
