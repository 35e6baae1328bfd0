import { process } from '../process/object.js';
import { validateObject } from '../validators.js';
import { ReadableStream } from '../web_streams/globals.js';
import { toBoolean } from './arguments.js';

const CHUNK_SIZE = 64 * 1024;

/**
 * A web stream of the file's bytes, which ends if the handle is closed.
 * @param {import('./file_handle.js').FileHandle} handle
 * @param {unknown} options
 */
export function byteStreamOf(handle, options) {
  validateObject(options, 'options');
  const autoClose = toBoolean(options.autoClose, 'options.autoClose');
  if (options.type !== undefined && options.type !== 'bytes') {
    const warning =
      'A non-"bytes" options.type has no effect. A byte-oriented stream is always created.';
    process.emitWarning(warning, 'ExperimentalWarning');
  }

  let isOver = false;
  /** @param {any} controller */
  function end(controller) {
    if (isOver) return;
    isOver = true;
    controller.close();
    controller.byobRequest?.respond(0);
  }

  return new ReadableStream({
    type: 'bytes',
    autoAllocateChunkSize: CHUNK_SIZE,
    start(/** @type {any} */ controller) {
      handle.once('close', () => end(controller));
    },
    async pull(/** @type {any} */ controller) {
      const { bytesRead } = await handle.read(controller.byobRequest.view);
      if (isOver) return;
      if (bytesRead > 0) return controller.byobRequest.respond(bytesRead);
      end(controller);
      if (autoClose) await handle.close();
    },
    async cancel() {
      isOver = true;
      if (autoClose) await handle.close();
    },
  });
}
