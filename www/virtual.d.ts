/** Provided by scripts/bundle.js: where each bundle finds its build of the wasm. */
declare module 'virtual:wasm/*' {
  const file: import('./runtime/build.js').WasmFile;
  export default file;
}
