// Lets C++ read and write any duplex stream.

import * as native from 'native:stream';
import { Buffer } from '../buffer/globals.js';
import { codedError } from '../errors.js';
import { statuses } from '../system_errors.js';
import { EOF } from './stream_events.js';

/** @param {any} error */
const statusOf = (error) => (error ? (statuses[error.code] ?? statuses.EPIPE) : 0);

/**
 * A byte stream over `duplex`. It is closed when the duplex is; errors stay the caller's to hear.
 * @param {any} duplex
 */
export function wrapDuplex(duplex) {
  const handle = native.createDuplexStream(serve);

  function serve() {
    const [reading, output, ending] = handle.takeWishes();
    if (output !== undefined) {
      duplex.write(Buffer.from(output), (/** @type {unknown} */ error) => {
        handle.finishWrite(statusOf(error));
      });
    }
    if (ending) duplex.end(() => handle.finishOutput(0));
    if (!handle.isOpen()) return;
    if (reading) duplex.resume();
    else duplex.pause();
  }

  duplex.pause();
  duplex.on('data', (/** @type {unknown} */ chunk) => {
    if (ArrayBuffer.isView(chunk) && !duplex.readableObjectMode) return handle.push(chunk);
    const message = 'Stream has StringDecoder set or is in objectMode';
    duplex.pause();
    duplex.emit('error', codedError(Error, 'ERR_STREAM_WRAP', message));
  });
  duplex.once('end', () => handle.pushEnd(EOF));
  duplex.once('close', () => {
    if (!duplex.readableEnded) handle.pushEnd(EOF);
    handle.close();
  });
  return handle;
}

/**
 * The byte stream of a connection: the `_handle` of a socket, or else a new one over the duplex.
 * @param {any} connection
 */
export function byteStreamOf(connection) {
  return native.isByteStream(connection._handle) ? connection._handle : wrapDuplex(connection);
}
