import defer * as events from '../events/globals.js';
import { nextTick } from '../loop/ticks.js';
import defer * as ending from '../stream/finished.js';
import { Readable } from '../stream/readable.js';
import { defineMembers, inherit } from '../stream/side_state.js';
import { rawFields, readFields } from './field_block.js';
import { isVersion11, majorVersion, minorVersion, UPGRADE } from './head_flags.js';
import { joinOrDropRepeats, joinRepeats, listRepeats, mergeRaw } from './incoming_headers.js';

/** @import { Socket } from './link.js' */

const kHeaders = Symbol('headers');
const kTrailers = Symbol('trailers');
const kAbort = Symbol('abort');

/** The headers or the trailers of a message. Each view of them is made when it is first read. */
class Section {
  /** @type {string[] | undefined} */
  raw;
  /** @type {Record<string, any> | undefined} */
  merged;
  /** @type {Record<string, string[]> | undefined} */
  distinct;

  /** @param {string} block */
  constructor(block) {
    this.block = block;
  }

  /** @type {(target: any, merge: import('./incoming_headers.js').Merger) => any} */
  collect(target, merge) {
    return this.raw === undefined
      ? readFields(this.block, target, merge)
      : mergeRaw(this.raw, target, merge);
  }
}

/** @type {any} */
export const IncomingMessage = /** @this {any} */ function IncomingMessage(
  /** @type {Socket} */ socket,
) {
  Readable.call(this, socket ? { highWaterMark: socket.readableHighWaterMark } : undefined);
  // Nothing is read ahead until there is a reader, so `_consuming` tells whether there is one.
  this._readableState.readingMore = true;
  this.socket = socket;
  this.client = socket;
  this.httpVersionMajor = null;
  this.httpVersionMinor = null;
  this.httpVersion = null;
  this.complete = false;
  this.aborted = false;
  this.upgrade = null;
  this.url = '';
  this.method = null;
  this.statusCode = null;
  this.statusMessage = null;
  this.joinDuplicateHeaders = false;
  this._consuming = false;
  this._dumped = false;
  this[kHeaders] = new Section('');
};
inherit(IncomingMessage, Readable);

/** @type {(message: any, key: symbol) => Section} */
function sectionOf(message, key) {
  message[key] ??= new Section('');
  return message[key];
}

/** @type {(key: symbol, merged: string, raw: string) => void} */
function defineSection(key, mergedName, rawName) {
  defineMembers(IncomingMessage.prototype, {
    get [mergedName]() {
      const section = sectionOf(this, key);
      section.merged ??= section.collect(
        {},
        this.joinDuplicateHeaders ? joinRepeats : joinOrDropRepeats,
      );
      return section.merged;
    },
    set [mergedName](/** @type {any} */ value) {
      sectionOf(this, key).merged = value;
    },
    get [`${mergedName}Distinct`]() {
      const section = sectionOf(this, key);
      section.distinct ??= section.collect(Object.create(null), listRepeats);
      return section.distinct;
    },
    set [`${mergedName}Distinct`](/** @type {any} */ value) {
      sectionOf(this, key).distinct = value;
    },
    get [rawName]() {
      const section = sectionOf(this, key);
      section.raw ??= rawFields(section.block);
      return section.raw;
    },
    set [rawName](/** @type {any} */ value) {
      sectionOf(this, key).raw = value;
    },
  });
}
defineSection(kHeaders, 'headers', 'rawHeaders');
defineSection(kTrailers, 'trailers', 'rawTrailers');

defineMembers(IncomingMessage.prototype, {
  get connection() {
    return this.socket;
  },

  set connection(socket) {
    this.socket = socket;
  },

  get signal() {
    if (this[kAbort] === undefined) {
      this[kAbort] = new events.AbortController();
      if (this.aborted) this[kAbort].abort();
    }
    return this[kAbort].signal;
  },

  /** @type {(milliseconds: number, callback?: () => void) => unknown} */
  setTimeout(milliseconds, callback) {
    if (callback) this.on('timeout', callback);
    this.socket?.setTimeout(milliseconds);
    return this;
  },

  _read() {
    if (!this._consuming) {
      this._consuming = true;
      this._readableState.readingMore = false;
    }
    if (!this.complete) wantInput(this.socket);
  },

  /** @type {(error: Error | null, callback: (error?: Error | null) => void) => void} */
  _destroy(error, callback) {
    if (!this.readableEnded || !this.complete) {
      this.aborted = true;
      this.emit('aborted');
      this[kAbort]?.abort();
    }
    // Old programs do not listen for errors here, and must not die of a lost connection.
    const settle = (/** @type {any} */ reason) =>
      callback(this.listenerCount('error') > 0 ? reason : null);
    const { socket } = this;
    if (!this.aborted || !socket || socket.destroyed || typeof socket.destroy !== 'function') {
      nextTick(settle, error);
      return;
    }
    socket.destroy(error);
    const stopWatching = ending.finished(socket, (/** @type {any} */ cause) => {
      stopWatching();
      nextTick(settle, cause && cause.code !== 'ERR_STREAM_PREMATURE_CLOSE' ? cause : error);
    });
  },

  /** Throws the body away. */
  _dump() {
    if (this._dumped) return;
    this._dumped = true;
    this.removeAllListeners('data');
    this.resume();
  },

  /** @type {(name: string, value: string, headers: Record<string, any>) => void} */
  _addHeaderLine(name, value, headers) {
    (this.joinDuplicateHeaders ? joinRepeats : joinOrDropRepeats)(
      headers,
      name.toLowerCase(),
      value,
    );
  },
});

/** @param {Socket} socket */
function wantInput(socket) {
  if (socket?.readable && !socket.parser?.isHeld && socket.isPaused?.()) socket.resume();
}

/** @type {(message: any, fields: string, flags: number) => void} */
export function receiveHead(message, fields, flags) {
  sectionOf(message, kHeaders).block = fields;
  message.httpVersionMajor = majorVersion(flags);
  message.httpVersionMinor = minorVersion(flags);
  message.httpVersion = isVersion11(flags)
    ? '1.1'
    : `${majorVersion(flags)}.${minorVersion(flags)}`;
  message.upgrade = (flags & UPGRADE) !== 0;
}

/** @type {(message: any, chunk: Uint8Array, socket: Socket) => void} */
export function receiveBody(message, chunk, socket) {
  if (!message._dumped && !message.push(chunk) && !message.destroyed) socket.pause();
}

/** @type {(message: any, trailers: string) => void} */
export function receiveEnd(message, trailers) {
  message.complete = true;
  if (trailers !== '') message[kTrailers] = new Section(trailers);
  if (isUnobserved(message)) message._readableState.ended = true;
  else message.push(null);
}

/**
 * Whether nobody listens to the message or has begun to read it, so that its events can be left out.
 * @param {any} message
 */
export function isUnobserved(message) {
  return (
    message._eventsCount === 0 && !message._consuming && message._readableState.flowing === null
  );
}

/**
 * Puts a complete message in the state that reading it to its end would, without the events.
 * @param {any} message
 */
export function retire(message) {
  const state = message._readableState;
  message._dumped = true;
  state.ended = state.endEmitted = true;
  state.life.destroyed = state.life.closed = state.life.closeEmitted = true;
}
