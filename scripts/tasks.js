// What the npm scripts do: `node scripts/tasks.js NAME`.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, watch } from 'node:fs';
import { join } from 'node:path';
import { ensureChromium, ensurePackages, ensureRust, TARGET } from './setup.js';
import { attempt, main, root, run, runTool } from './shell.js';
import { buildWasm } from './wasm.js';

const [name, ...args] = process.argv.slice(2);

async function build() {
  buildWasm({ optimise: true });
  // Imported late, because Vite may only just have been installed.
  await (await import('./bundle.js')).bundle();
}

async function start() {
  await build();
  attempt(process.execPath, ['dist/cli.js', ...args]);
}

async function dev() {
  buildWasm({ optimise: false, names: ['studio'] });
  const [{ createServer }, { devConfig }] = await Promise.all([import('vite'), import('./bundle.js')]);
  const server = await createServer({
    ...devConfig,
    logLevel: 'info',
    server: { host: '127.0.0.1', watch: { ignored: ['**/target/**', '**/dist/**'] } },
  });
  (await server.listen()).printUrls();
  const rebuild = () => {
    try {
      buildWasm({ optimise: false, names: ['studio'] });
      server.ws.send({ type: 'full-reload' });
    } catch (error) {
      console.error(error.message);
    }
  };
  let timer;
  watch(join(root, 'src'), { recursive: true }, () => {
    clearTimeout(timer);
    timer = setTimeout(rebuild, 200);
  });
}

async function test() {
  // The browser installs while Rust compiles.
  const installed = once(spawn(process.execPath, [process.argv[1], 'browser'], { stdio: 'inherit' }), 'exit');
  run('cargo', ['test', '--locked']);
  await build();
  if ((await installed)[0] !== 0) process.exit(1);
  const files = readdirSync(join(root, 'tests'), { recursive: true }).filter((file) =>
    file.endsWith('.test.js'),
  );
  run(process.execPath, [
    '--test',
    '--test-reporter=spec',
    '--test-concurrency=2',
    ...files.map((file) => join('tests', file)),
  ]);
}

async function flink() {
  await build();
  run(process.execPath, ['tests/flink/compare.js', ...args]);
  run(process.execPath, ['tests/flink/exports.js']);
}

async function hosts() {
  await ensureChromium();
  const names = args.filter((arg) => arg !== '--no-build');
  if (names.length === args.length) await build();
  run(process.execPath, ['--test-reporter=spec', 'tests/hosts/main.js', ...names]);
}

async function bench() {
  await ensureChromium();
  await build();
  run(process.execPath, ['bench/main.js', ...args]);
}

async function size() {
  await build();
  (await import('./size.js')).reportSize();
}

function lint() {
  run('cargo', ['fmt', '--all', '--check']);
  run('cargo', ['clippy', '--locked', '--workspace', '--all-targets', '--', '-D', 'warnings']);
  run('cargo', ['clippy', '--locked', '--lib', '--target', TARGET, '--', '-D', 'warnings']);
  run('cargo', [
    'clippy',
    '--locked',
    '--lib',
    '--target',
    TARGET,
    '--no-default-features',
    '--',
    '-D',
    'warnings',
  ]);
  run('cargo', ['package', '--locked', '--allow-dirty', '--quiet']);
  runTool('biome', ['ci', '--error-on-warnings']);
  // The type checker reads the generated bindings.
  buildWasm({ optimise: true });
  runTool('tsc');
}

await main(async () => {
  ensurePackages();
  ensureRust();
  await { build, start, dev, test, flink, hosts, bench, size, lint, browser: ensureChromium }[name]();
});
