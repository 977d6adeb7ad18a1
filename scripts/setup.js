// Installs what a build or a test needs and does not find.

import { existsSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { ask, attempt, Failure, root, run, runTool } from './shell.js';

export const TARGET = 'wasm32-unknown-unknown';
export const CACHE = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'latecomer');
const CONDA_RUST = '1.96.0';

export async function ensurePackages() {
  const installed = join(root, 'node_modules', '.package-lock.json');
  const age = (path) => statSync(path).mtimeMs;
  if (!existsSync(installed) || age(installed) + 2000 < age(join(root, 'package-lock.json'))) {
    // On Windows npm is a batch file, which only a shell can start.
    await run('npm ci --include=dev --ignore-scripts --no-audit --no-fund', [], { shell: true });
  }
}

function hasTarget() {
  const folder = ask('rustc', ['--print', 'target-libdir', '--target', TARGET]);
  return folder !== undefined && existsSync(folder);
}

export const findConda = () => ['micromamba', 'mamba', 'conda'].find((name) => ask(name, ['--version']));

/** The first on PATH of the programs with these names. */
export function findProgram(...names) {
  const paths = process.env.PATH.split(delimiter).flatMap((folder) =>
    names.map((name) => join(folder, name)),
  );
  return paths.find((path) => existsSync(path));
}

/** Leaves a Rust with the wasm target first on PATH. */
export async function ensureRust() {
  if (hasTarget()) return;
  const prefix = join(CACHE, `rust-${CONDA_RUST}`);
  if (!existsSync(join(prefix, 'lib', 'rustlib', TARGET))) {
    console.log(`Adding Rust's ${TARGET} target.`);
    if ((await attempt('rustup', ['target', 'add', TARGET], { timeout: 120_000 })) && hasTarget()) return;
    // Without rustup's network, conda-forge has the target, but only for its own compiler.
    const conda = findConda();
    const packages = [`rust=${CONDA_RUST}`, `rust-std-${TARGET}=${CONDA_RUST}`];
    if (conda) {
      console.log(`rustup could not add it. Installing Rust ${CONDA_RUST} from conda-forge into ${prefix}.`);
      await attempt(conda, [
        'create',
        '-y',
        '-q',
        '-p',
        prefix,
        '--override-channels',
        '-c',
        'conda-forge',
        ...packages,
      ]);
    }
  }
  process.env.PATH = join(prefix, 'bin') + delimiter + process.env.PATH;
  if (!hasTarget()) {
    throw new Failure(
      `Latecomer needs Rust with the ${TARGET} target. Install rustup and run "rustup target add ${TARGET}", ` +
        'or install micromamba and run this again.',
    );
  }
}

/** Chromium without its windows and toolbars, which opens a page in a quarter of the time. */
const HEADLESS_SHELL = 'chromium-headless-shell';

/** The browser for tests: $CHROMIUM, or one that is installed. */
export function findChromium() {
  const onPath =
    findProgram(HEADLESS_SHELL) ??
    findProgram('chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable');
  const elsewhere = [
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
  ];
  return process.env.CHROMIUM ?? onPath ?? elsewhere.find((path) => existsSync(path));
}

export async function ensureChromium() {
  const isMissing = process.env.CI ? !findProgram(HEADLESS_SHELL) : !findChromium();
  if (isMissing && process.getuid?.() === 0 && ask('apt-get', ['--version'])) {
    const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
    const packages = [HEADLESS_SHELL, 'fonts-noto-cjk', 'fonts-inter'];
    await attempt('apt-get', ['update', '-qq'], { env });
    await attempt('apt-get', ['install', '-y', '-qq', '--no-install-recommends', ...packages], { env });
  }
  if (findChromium()) return;
  const { chromium } = await import('playwright-core');
  if (!existsSync(chromium.executablePath()))
    await runTool('playwright-core', 'playwright-core', ['install', 'chromium']).catch(() => {});
  if (!existsSync(chromium.executablePath())) {
    throw new Failure('The browser tests need Chromium or Chrome. Install one, or set CHROMIUM to its path.');
  }
}
