// One Chromium and one static server for a test file.

import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname } from 'node:path';
import { chromium } from 'playwright-core';
import { findChromium } from '../../scripts/setup.js';

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };
const FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--disable-background-networking',
  '--disable-component-update',
];

/** The app lives under a sub-path in every test, and its wasm is sent without its content type. */
export const APP = '/some/where/site/';

/** Serves dist/ under /some/where/, and whatever a test puts in `pages`. */
export async function startServer() {
  const pages = new Map();
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, 'http://localhost').pathname.replace(/\/$/, '/index.html');
    const built = () => readFile(new URL(`../../dist/${path.replace('/some/where/', '')}`, import.meta.url));
    const { body, headers } = pages.get(path) ?? { body: await built().catch(() => undefined) };
    const type = TYPES[extname(path)] ?? 'application/octet-stream';
    response
      .writeHead(body === undefined ? 404 : 200, {
        'content-type': type,
        'access-control-allow-origin': '*',
        ...headers,
      })
      .end(body);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  return {
    pages,
    origin: `http://127.0.0.1:${server.address().port}`,
    close: () => server.close().closeAllConnections(),
  };
}

export async function startBrowser() {
  const [server, browser] = await Promise.all([
    startServer(),
    chromium.launch({ executablePath: findChromium(), args: FLAGS }),
  ]);

  /** A fresh page that closes with the test, which fails if the page throws or leaves the machine. */
  async function newPage(test, options = {}) {
    const context = await browser.newContext({
      viewport: { width: 1440, height: 900 },
      locale: 'en-GB',
      reducedMotion: 'reduce',
      ...options,
    });
    const page = await context.newPage();
    page.setDefaultTimeout(15_000);
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.stack));
    page.on(
      'request',
      (request) => /^https?:\/\/(?!127\.0\.0\.1)/.test(request.url()) && faults.push(request.url()),
    );
    test.after(async () => {
      await context.close();
      assert.deepEqual(faults, []);
    });
    return page;
  }

  /** The app; with a scenario, it is paused on that scenario's last step. */
  async function openApp(test, scenario, options) {
    const page = await newPage(test, options);
    await page.goto(`${server.origin}${APP}#playground`);
    await page.locator('.caption').waitFor();
    if (scenario) await show(page, scenario);
    return page;
  }

  async function openHtml(test, body, { headers, ...options } = {}) {
    const path = `/page-${server.pages.size}.html`;
    server.pages.set(path, { body: `<!doctype html><meta charset="utf-8">${body}`, headers });
    const page = await newPage(test, options);
    await page.goto(server.origin + path);
    return page;
  }

  return { ...server, newPage, openApp, openHtml, close: () => browser.close().then(server.close) };
}

export function show(page, scenario, step) {
  return page
    .locator('latecomer-player')
    .first()
    .evaluate(
      async (player, { scenario, step }) => {
        await player.load(scenario);
        player.seek(step ?? player.steps);
      },
      { scenario, step },
    );
}

/** Waits until a locator's text matches, and says what it was if it never does. */
export async function expectText(locator, pattern) {
  try {
    await locator.filter({ hasText: pattern }).first().waitFor();
  } catch {
    assert.fail(`expected ${pattern}, found ${JSON.stringify(await locator.allTextContents())}`);
  }
}
