// V8 adds `WebAssembly` only when the snapshot is restored, and without its streaming functions.

import defer * as streaming from '../fetch/wasm_streaming.js';

export function completeWebAssembly() {
  const { WebAssembly: api } = /** @type {any} */ (globalThis);
  if (api === undefined) return; // As under --jitless.

  /** @type {(source: unknown, ...rest: unknown[]) => Promise<object>} */
  api.compileStreaming = async function compileStreaming(source, ...rest) {
    return api.compile(await streaming.bytesOfResponse(source), ...rest);
  };
  /** @type {(source: unknown, ...rest: unknown[]) => Promise<object>} */
  api.instantiateStreaming = async function instantiateStreaming(source, ...rest) {
    return api.instantiate(await streaming.bytesOfResponse(source), ...rest);
  };
}
