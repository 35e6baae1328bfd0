// node:dgram

import { Socket } from './internal/dgram/socket.js';

/** @type {(type: unknown, listener?: unknown) => Socket} */
function createSocket(type, listener) {
  return new Socket(type, listener);
}

export default { createSocket, Socket };
