import * as native from 'native:http2';
import { nextTick } from '../loop/ticks.js';
import { validateFunction, validateObject } from '../validators.js';
import { http2Error, protocolError } from './errors.js';
import { copyHeaders, packFields, REQUEST_PSEUDO, RESPONSE_PSEUDO } from './fields.js';
import defer * as files from './file_response.js';
import { responseHeaders, sendHead, validateCanRespond } from './response_head.js';
import { kCore, serverChannels } from './shared.js';
import { Http2Stream } from './stream.js';

/** @import { Callback } from './stream_core.js' */

const NO_OPTIONS = Object.freeze({});

export class ServerHttp2Stream extends Http2Stream {
  get pushAllowed() {
    const { session, isClosed } = this[kCore];
    if (this.destroyed || isClosed || session.isClosed || session.isDestroyed) return false;
    return session.negotiation.current('remote').enablePush;
  }

  /** @type {(headers?: unknown, options?: unknown) => void} */
  respond(headers, options = NO_OPTIONS) {
    validateCanRespond(this[kCore]);
    validateObject(options, 'options');
    sendHead(this[kCore], responseHeaders(headers, options), options);
  }

  /** @type {(fd: unknown, headers?: unknown, options?: unknown) => void} */
  respondWithFD(fd, headers, options = NO_OPTIONS) {
    files.respondWithDescriptor(this[kCore], fd, headers, options);
  }

  /** @type {(path: unknown, headers?: unknown, options?: unknown) => void} */
  respondWithFile(path, headers, options = NO_OPTIONS) {
    files.respondWithPath(this[kCore], path, headers, options);
  }

  /** @param {unknown} [given] */
  additionalHeaders(given) {
    const core = this[kCore];
    if (this.destroyed || core.isClosed) throw http2Error('INVALID_STREAM');
    if (core.sentHeaders !== undefined) throw http2Error('HEADERS_AFTER_RESPOND');
    const headers = copyHeaders(given);
    if ((headers[':status'] ?? undefined) !== undefined) {
      headers[':status'] |= 0;
      const status = headers[':status'];
      if (status === 101) throw http2Error('STATUS_101');
      if (status < 100 || status >= 200) throw http2Error('INVALID_INFO_STATUS', status);
    }
    const fields = packFields(headers, RESPONSE_PSEUDO, core.session.isStrict);
    core.sentInfoHeaders ??= [];
    core.sentInfoHeaders.push(headers);
    core.touch();
    const status = native.inform(core.connection, core.id, fields);
    if (status < 0) this.destroy(protocolError(status));
  }

  /** @type {(headers: unknown, options: unknown, callback?: unknown) => void} */
  pushStream(given, options = NO_OPTIONS, callback = undefined) {
    const core = this[kCore];
    if (!this.pushAllowed) throw http2Error('PUSH_DISABLED');
    if (core.id % 2 === 0) throw http2Error('NESTED_PUSH');
    if (typeof options === 'function') return this.pushStream(given, undefined, options);
    validateFunction(callback, 'callback');
    validateObject(options, 'options');

    const headers = copyHeaders(given);
    const request = core.requestHeaders;
    headers[':method'] ??= 'GET';
    if (headers.host === undefined)
      headers[':authority'] ??= request?.[':authority'] ?? request?.host;
    headers[':scheme'] ??= request?.[':scheme'];
    headers[':path'] ??= '/';
    const id = native.promise(
      core.connection,
      core.id,
      packFields(headers, REQUEST_PSEUDO, core.session.isStrict),
    );
    if (id < 0) return nextTick(callback, protocolError(id));

    const stream = new ServerHttp2Stream(core.session, options);
    const pushed = stream[kCore];
    pushed.open(id);
    pushed.isHead = headers[':method'] === 'HEAD';
    pushed.receiveEnd();
    if (pushed.isHead || options.endStream) stream.end();
    if (serverChannels.created.hasSubscribers) serverChannels.created.publish({ stream, headers });
    nextTick(() => {
      if (serverChannels.start.hasSubscribers) serverChannels.start.publish({ stream, headers });
      callback(null, stream, headers, 0);
    });
  }

  /** @type {(chunk: string | Uint8Array, encoding: string, callback: Callback) => void} */
  _write(chunk, encoding, callback) {
    if (this.#takesBody()) super._write(chunk, encoding, callback);
    else callback();
  }

  /** @type {(writes: any, callback: Callback) => void} */
  _writev(writes, callback) {
    if (this.#takesBody()) super._writev(writes, callback);
    else callback();
  }

  /** A write implies a response, which may be one that has no body. */
  #takesBody() {
    const core = this[kCore];
    if (core.sentHeaders !== undefined || core.isClosed) return true;
    this.respond();
    return !core.hasLocalEnded;
  }
}
