// Joins a socket to the C++ core. Servers and clients of every kind extend `Link`.

import * as native from 'native:http';
import { isByteStream } from 'native:stream';
import net from '../../net.js';
import { Buffer } from '../buffer/globals.js';
import { QUEUED, WRITTEN } from '../net/stream_events.js';
import { errnoError } from '../system_errors.js';
import { DEFAULT_MAX_HEADER_SIZE, leniencyOf } from './parser_settings.js';

/** @import { ParserSettings } from './parser_settings.js' */
/** @typedef {any} Socket A `net.Socket`, or any duplex that stands in for one. */
/** @typedef {Error & { code: string }} ParseError */

/** Up to this size, copying a body next to its head is cheaper than writing the two apart. */
export const LARGEST_JOINED_BODY = 64 * 1024;

const plainWrite = net.Socket.prototype.write;

/** @type {(link: Link, code: number, text: string, fields: string, flags: number) => void} */
export function onHead(link, code, text, fields, flags) {
  link.onHead(code, text, fields, flags);
}

/** @type {(link: Link, bytes: ArrayBuffer) => void} */
export function onBody(link, bytes) {
  link.onBody(bytes);
}

/** @type {(link: Link, trailers: string) => void} */
export function onEnd(link, trailers) {
  link.onEnd(trailers);
}

/** @type {(link: Link, code: string, reason: string, offset: number, packet: ArrayBuffer) => void} */
export function onError(link, code, reason, bytesParsed, packet) {
  const details = { bytesParsed, code, reason, rawPacket: Buffer.from(packet) };
  link.onParseError(Object.assign(new Error(`Parse Error: ${reason}`), details));
}

export class Link {
  /** Whether the core reads and writes the socket's handle itself. */
  isDirect = false;
  isStopped = false;
  /** @type {[event: string, listener: Function][]} */
  #listeners = [];

  /**
   * @param {Socket} socket
   * @param {boolean} isServer
   * @param {ParserSettings} settings
   */
  constructor(socket, isServer, settings) {
    this.socket = socket;
    this.leniency = leniencyOf(settings);
    const maxBytes = settings.maxHeaderSize || DEFAULT_MAX_HEADER_SIZE;
    const maxFields = isServer ? Math.max(Number(settings.maxHeadersCount) | 0, 0) : 0;
    this.core = native.createConnection(this, isServer, maxBytes, maxFields, this.leniency);
    this.listen('data', (/** @type {Uint8Array | string} */ chunk) => this.onData(chunk));
  }

  /**
   * Adds a listener to the socket until `stop`.
   * @param {string} event
   * @param {Function} listener
   */
  listen(event, listener) {
    this.#listeners.push([event, listener]);
    this.socket.on(event, listener);
  }

  /** Removes the 'data' listener, which is the first, ahead of `stop`. */
  stopReadingData() {
    this.socket.removeListener(...this.#listeners[0]);
  }

  /** Lets the core past the socket's stream machinery, for as long as nobody else reads from it. */
  goDirect() {
    const { socket } = this;
    if (!isByteStream(socket._handle) || socket.readableLength > 0) return;
    if (socket.listenerCount('data') + socket.listenerCount('readable') > 1) return;
    this.isDirect = this.core.attach(socket._handle);
    if (!this.isDirect) return;
    if (socket.isPaused()) this.core.setReading(false);
    const followSocket = () => this.core.setReading(!socket.isPaused());
    this.listen('pause', followSocket);
    this.listen('resume', followSocket);
    this.listen('newListener', (/** @type {unknown} */ event) => {
      if (event !== 'data' && event !== 'readable') return;
      this.isDirect = false;
      this.core.detach();
    });
  }

  /** Whether `core.send` would keep the order of output, and pass by nobody who watches it. */
  get canSendDirectly() {
    if (!this.isDirect || this.socket.write !== plainWrite) return false;
    const state = this.socket._writableState;
    return state.length === 0 && !state.corked && !state.ending;
  }

  /**
   * Writes a head or other framing, a piece of a body and more framing, in one go.
   * @param {string} before
   * @param {string | Uint8Array | null} body
   * @param {string | undefined} after
   * @returns {boolean} False if some of it has to wait: `whenSent` then says when it has gone.
   */
  send(before, body, after) {
    const { socket } = this;
    if (this.canSendDirectly && (body === null || body.length <= LARGEST_JOINED_BODY)) {
      const status = this.core.send(before, body, after);
      if (status !== WRITTEN && status !== QUEUED) socket.destroy(errnoError(status, 'write'));
      return status === WRITTEN;
    }
    if (!socket.writable) return false;
    socket.cork();
    if (before !== '') socket.write(before, 'latin1');
    if (body !== null) socket.write(body);
    if (after) socket.write(after, 'latin1');
    socket.uncork();
    return false;
  }

  /** @param {(error?: Error | null) => void} callback Gets an error if the socket fails first. */
  whenSent(callback) {
    this.socket.write('', callback);
  }

  /** @param {Uint8Array} start See `Tap`. */
  gather(start) {
    this.core.gatherBody(start);
    return true;
  }

  /** Leaves the socket alone from now on, and returns what was read but not parsed. */
  stop() {
    this.isStopped = true;
    this.isDirect = false;
    for (const [event, listener] of this.#listeners.splice(0))
      this.socket.removeListener(event, listener);
    return Buffer.from(this.core.stop());
  }

  /** As `stop`, for a socket that goes on in another protocol, and flows when it gets a reader. */
  handOver() {
    const rest = this.stop();
    this.socket.readableFlowing = null;
    return rest;
  }

  /** @param {Uint8Array | string} chunk */
  onData(chunk) {
    this.core.feed(
      typeof chunk === 'string' ? Buffer.from(chunk, this.socket.readableEncoding) : chunk,
    );
  }

  /** @type {(methodOrStatus: number, targetOrReason: string, fields: string, flags: number) => void} */
  onHead(_methodOrStatus, _targetOrReason, _fields, _flags) {}

  /** @param {ArrayBuffer} _bytes */
  onBody(_bytes) {}

  /** @param {string} _trailers */
  onEnd(_trailers) {}

  /** @param {ParseError} _error */
  onParseError(_error) {}
}
