// Loads TypeScript modules that the package does not export.

import { build } from 'vite';
import { root } from '../../scripts/shell.js';
import { wasmFile } from '../../scripts/wasm.js';

/** Bundles the files under www/ into one module, with the studio's `engine` and its `memory`. */
export async function importModules(...files) {
  const from = (file) => JSON.stringify(`${root}www/${file}`);
  const modules = {
    'virtual:wasm/studio': `export default () => process.getBuiltinModule('node:fs').readFileSync(${JSON.stringify(wasmFile('studio'))});`,
    'virtual:entry': `${files.map((file) => `export * from ${from(file)};`).join('')}
      import { studioBuild } from ${from('studio/build.ts')};
      import init from ${from('runtime/wasm/studio/latecomer.js')};
      export const engine = await studioBuild.loadEngine();
      export const { memory } = await init();`,
  };
  const plugin = {
    name: 'modules',
    resolveId: (id) => (id in modules ? `\0${id}` : undefined),
    load: (id) => modules[id.slice(1)],
  };
  const { output } = await build({
    root,
    configFile: false,
    logLevel: 'error',
    plugins: [plugin],
    build: {
      ssr: true,
      write: false,
      rolldownOptions: { input: 'virtual:entry', output: { codeSplitting: false } },
    },
  });
  return import(`data:text/javascript;base64,${Buffer.from(output[0].code).toString('base64')}`);
}
