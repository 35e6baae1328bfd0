// Sockets and servers as they are sent over a channel: a descriptor, and a type that says what to
// make of it.

import * as streams from 'native:stream';
import defer * as dgram from '../../dgram.js';
import { codedError } from '../errors.js';
import { adopt, socketTypeOf } from '../net/handles.js';
import { Server } from '../net/server.js';
import { Socket } from '../net/socket.js';
import { stopReading } from '../net/socket_io.js';
import { kState } from '../net/socket_state.js';
import { PIPE } from '../net/stream_events.js';

/**
 * @typedef {object} Parcel
 * @property {{ type: string, dgramType?: string }} label
 * @property {{ fd: number } | null | undefined} handle
 * @property {boolean} [isGivenUp] Whether the handle is to be closed once it is sent.
 * @property {any} [server] The server that goes on counting the connection until it closes.
 */

/** @type {(socket: any, keepOpen: boolean) => Parcel} */
function packSocket(socket, keepOpen) {
  const handle = socket._handle;
  /** @type {Parcel} */
  const parcel = { label: { type: 'net.Socket' }, handle };
  if (!handle || keepOpen) return parcel;
  stopReading(socket);
  // This also takes the input from an HTTP parser.
  handle.dropListener();
  handle.onEvent(() => {});
  socket.setTimeout(0);
  const server = socket._server;
  socket._handle = socket._server = null;
  socket[kState].transport = undefined;
  return { ...parcel, isGivenUp: true, server };
}

/** @type {(value: any, options: { keepOpen?: boolean }) => Parcel} */
export function pack(value, { keepOpen = false }) {
  if (streams.isByteStream(value))
    return { label: { type: 'net.Native' }, handle: /** @type {any} */ (value) };
  if (value instanceof Socket && !value.encrypted) return packSocket(value, keepOpen);
  if (value instanceof Server) return { label: { type: 'net.Server' }, handle: value._handle };
  if (value instanceof dgram.default.Socket) {
    return { label: { type: 'dgram.Socket', dgramType: value.type }, handle: value._handle };
  }
  throw codedError(TypeError, 'ERR_INVALID_HANDLE_TYPE', 'This handle type cannot be sent');
}

/**
 * Gives `onReady` what was sent, or undefined if it cannot be opened.
 * @type {(label: Parcel['label'], fd: number, onReady: (value: any) => void) => void}
 */
export function unpack({ type, dgramType }, fd, onReady) {
  if (type === 'dgram.Socket') {
    const socket = dgram.default.createSocket(dgramType);
    return void socket.bind({ fd, exclusive: true }, () => onReady(socket));
  }
  const handle = adopt(socketTypeOf(fd) ?? PIPE, fd);
  if (typeof handle === 'number') return onReady(undefined);
  if (type === 'net.Socket') return onReady(new Socket({ handle }));
  if (type !== 'net.Server') return onReady(handle);
  const server = new Server();
  server.listen(handle, () => onReady(server));
}
