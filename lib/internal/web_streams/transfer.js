// A transferred stream stays where it is, and is piped through a pair of ports to its stand-in.

import { DOMException } from '../events/dom_exception.js';
import { MessageChannel } from '../messaging/globals.js';
import { createReadable } from './readable.js';
import { kAdopt, kCore, nothing } from './support.js';
import { TransformStream } from './transform.js';
import { createWritable } from './writable.js';

/** @returns {{ port1: any, port2: any }} */
const newChannel = () => Reflect.construct(MessageChannel, []);

/** @import { ValueFeed } from './readable_core.js' */

const MODULE = 'internal/web_streams/transfer';

/**
 * Sends a value. If it cannot be cloned, the other end gets that error instead.
 * @type {(port: any, type: string, value?: unknown) => void}
 */
function send(port, type, value) {
  try {
    port.postMessage({ type, value });
  } catch (error) {
    port.postMessage({ type: 'error', value: error });
    port.close();
    throw error;
  }
}

/** @type {(port: any, type: string, value?: unknown) => void} */
function sendLast(port, type, value) {
  send(port, type, value);
  port.close();
}

/** @type {(port: any, handle: (type: string, value: unknown) => void) => void} */
function receive(port, handle) {
  port.on('message', (/** @type {any} */ { type, value }) => handle(type, value));
  port.on('messageerror', (/** @type {unknown} */ error) => handle('error', error));
  // Only a side that waits for the other keeps its thread alive.
  port.unref();
}

/** @type {(port: any, keepsAlive?: boolean) => any} */
export function readableOnPort(port, keepsAlive = true) {
  const source = {
    pull() {
      if (keepsAlive) port.ref();
      send(port, 'pull');
    },
    cancel: (/** @type {unknown} */ reason) => sendLast(port, 'error', reason),
  };
  const stream = createReadable(source, { highWaterMark: 0, size: undefined });
  const feed = /** @type {ValueFeed} */ (stream[kCore].feed);
  receive(port, (type, value) => {
    port.unref();
    if (type === 'chunk') return feed.enqueue(value);
    if (type === 'close') feed.close();
    else feed.fail(value);
    port.close();
  });
  return stream;
}

/** @type {(port: any, keepsAlive?: boolean) => any} */
export function writableOnPort(port, keepsAlive = true) {
  /** @type {PromiseWithResolvers<void>} */
  let pulled = Promise.withResolvers();
  const stream = createWritable({
    /** @param {unknown} chunk */
    async write(chunk) {
      if (keepsAlive) port.ref();
      await pulled.promise;
      port.unref();
      pulled = Promise.withResolvers();
      send(port, 'chunk', chunk);
    },
    close: () => sendLast(port, 'close'),
    abort: (/** @type {unknown} */ reason) => sendLast(port, 'error', reason),
  });
  receive(port, (type, value) => {
    if (type === 'error') stream[kCore].fail(value);
    pulled.resolve();
  });
  return stream;
}

/** @param {any[]} streams */
function checkUnlocked(...streams) {
  if (!streams.some((stream) => stream.locked)) return;
  throw new DOMException('Cannot transfer a locked stream', 'DataCloneError');
}

/** @param {any} stream */
export function packReadable(stream) {
  checkUnlocked(stream);
  const { port1, port2 } = newChannel();
  stream.pipeTo(writableOnPort(port1, false)).catch(nothing);
  return { module: MODULE, revive: 'readableOnPort', data: port2, transfer: [port2] };
}

/** @param {any} stream */
export function packWritable(stream) {
  checkUnlocked(stream);
  const { port1, port2 } = newChannel();
  readableOnPort(port1, false).pipeTo(stream).catch(nothing);
  return { module: MODULE, revive: 'writableOnPort', data: port2, transfer: [port2] };
}

/** @param {any} stream */
export function packTransform({ readable, writable }) {
  checkUnlocked(readable, writable);
  const ports = [packReadable(readable).data, packWritable(writable).data];
  return { module: MODULE, revive: 'transformOnPorts', data: ports, transfer: ports };
}

/** @param {any[]} ports */
export function transformOnPorts([output, input]) {
  const pair = { readable: readableOnPort(output), writable: writableOnPort(input) };
  return new TransformStream(kAdopt, pair);
}
