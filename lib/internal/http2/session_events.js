// What a session does about each thing that its connection reports.

import * as native from 'native:http2';
import { setAsyncContext } from '../async_context.js';
import { Buffer, FastBuffer } from '../buffer/globals.js';
import { setImmediate } from '../loop/immediates.js';
import defer * as urls from '../url/globals.js';
import { ClientHttp2Stream } from './client_stream.js';
import { END_STREAM, NO_ERROR } from './constants.js';
import { http2Error, protocolError } from './errors.js';
import { fieldOf, unpackFields } from './fields.js';
import { ServerHttp2Stream } from './server_stream.js';
import { clientChannels, kCore } from './shared.js';

/** @import { SessionCore } from './session_core.js' */
/** @import { StreamCore } from './stream_core.js' */

// Numbered as in src/bindings/http2/journal.h. Each comment names `first`, `second` and `value`.
const HEADERS = 0; // Flags, whether they open the stream, fields.
const PROMISE = 1; // Flags, the parent stream, fields.
const DATA = 2; // Offset, size, an ArrayBuffer.
const END = 3;
const WRITTEN = 4;
const WANTS_TRAILERS = 5;
const CLOSED = 6; // Code.
const FRAME_ERROR = 7; // The frame's type, code.
const SETTINGS = 8; // -, -, ids and values.
const SETTINGS_ACK = 9;
const PING = 10; // Whether it is an answer, -, [payload].
const GOAWAY = 11; // Code, last stream, [data].
const ALTSVC = 12; // Stream, -, [value, origin].
const ORIGIN = 13; // -, -, origins.
const FAILURE = 14; // Status.

const REFUSED_STREAM = 7;

/** @type {(session: SessionCore, id: number, flags: number, list: string[], sensitive?: string[]) => void} */
function openStream(session, id, flags, list, sensitive) {
  if (session.isClosed)
    return native.reset(/** @type {any} */ (session.connection), id, REFUSED_STREAM);
  const headers = unpackFields(list, sensitive);
  const stream = session.isServer ? new ServerHttp2Stream(session) : new ClientHttp2Stream(session);
  const core = stream[kCore];
  core.open(id);
  core.requestHeaders = headers;
  core.isHead = headers[':method'] === 'HEAD';
  core.endsAfterHeaders = (flags & END_STREAM) !== 0;
  const { created, start } = core.channels;
  if (created.hasSubscribers) created.publish({ stream, headers });
  if (start.hasSubscribers) start.publish({ stream, headers });
  if (core.endsAfterHeaders) {
    core.hasRemoteEnded = true;
    stream.push(null);
  }
  if (core.isHead || !session.isServer) stream.end();
  session.session.emit('stream', stream, headers, flags, list);
}

/** @type {(core: StreamCore, flags: number, list: string[], sensitive?: string[]) => void} */
function takeHeaders(core, flags, list, sensitive) {
  const { stream, session } = core;
  const headers = unpackFields(list, sensitive);
  const status = headers[':status'];
  const isLast = (flags & END_STREAM) !== 0;
  if (status === undefined) {
    stream.emit('trailers', headers, flags, list);
  } else if (status < 200) {
    if (status === 100) stream.emit('continue');
    stream.emit('headers', headers, flags, list);
  } else {
    if (status === 421 && core.sentHeaders) {
      const [scheme, authority] = [':scheme', ':authority'].map((name) =>
        fieldOf(core.sentHeaders ?? {}, name),
      );
      session.origins?.delete(`${scheme}://${authority}`);
    }
    core.endsAfterHeaders = isLast;
    const { finish } = clientChannels;
    if (finish.hasSubscribers) finish.publish({ stream, headers, flags });
    stream.emit(core.id % 2 === 0 ? 'push' : 'response', headers, flags, list);
  }
  if (isLast && !stream.destroyed) core.receiveEnd();
}

/** @type {(core: StreamCore, what: number, first: number, second: number, value: any, sensitive?: string[]) => void} */
function tellStream(core, what, first, second, value, sensitive) {
  if (core.context !== undefined) setAsyncContext(core.context);
  core.idle?.touch();
  switch (what) {
    case HEADERS:
      return takeHeaders(core, first, value, sensitive);
    case DATA:
      return core.isClosed ? undefined : core.receive(new FastBuffer(value, first, second));
    case END:
      return core.receiveEnd();
    case WRITTEN:
      return core.written();
    case WANTS_TRAILERS:
      core.canSendTrailers = true;
      if (!core.isClosed && !core.stream.emit('wantTrailers')) core.stream.sendTrailers({});
      return;
    case CLOSED:
      return core.closedByProtocol(first);
  }
}

/** @type {(session: SessionCore, id: number, type: number, code: number) => void} */
function takeFrameError(session, id, type, code) {
  const core = session.streams.get(id);
  (core?.stream ?? session.session).emit('frameError', type, code, id);
  // A frame that failed may have left the two ends with different tables for headers.
  setImmediate(() => {
    core?.close(code);
    session.close();
  });
}

/** @type {(session: SessionCore, code: number, lastStream: number, data: string) => void} */
function takeGoaway(session, code, lastStream, data) {
  session.goawayCode = code;
  session.session.emit(
    'goaway',
    code,
    lastStream,
    data === '' ? undefined : Buffer.from(data, 'latin1'),
  );
  if (code === NO_ERROR) session.close();
  else session.destroy(http2Error('SESSION_ERROR', code), NO_ERROR);
}

/** @type {(session: SessionCore, origins: string[]) => void} */
function takeOrigins(session, origins) {
  const known = session.originSet();
  if (known === undefined) return;
  const limit = session.options.maxOriginSetSize ?? 128;
  for (const origin of origins) {
    if (known.size + 1 > limit && !known.has(origin))
      return session.destroy(http2Error('TOO_MANY_ORIGINS', limit));
    if (urls.URL.canParse(origin)) known.add(origin);
  }
  session.session.emit('origin', origins);
}

/**
 * @param {SessionCore} session
 * @returns {native.Listener}
 */
export function listenerFor(session) {
  return (what, id, first, second, value, sensitive) => {
    if (session.isDestroyed) return;
    session.idle?.touch();
    if (what === PROMISE || (what === HEADERS && second === 1)) {
      return openStream(session, id, first, value ?? [], sensitive);
    }
    if (what <= CLOSED) {
      const core = session.streams.get(id);
      return core && tellStream(core, what, first, second, value ?? [], sensitive);
    }
    switch (what) {
      case FRAME_ERROR:
        return takeFrameError(session, id, first, second);
      case SETTINGS:
        return session.negotiation.takeRemote((value ?? []).map(Number));
      case SETTINGS_ACK:
        return session.negotiation.takeAck();
      case PING:
        return session.takePing(first === 1, new FastBuffer(Buffer.from(value[0], 'latin1')));
      case GOAWAY:
        return takeGoaway(session, first, second, value[0]);
      case ALTSVC:
        return void session.session.emit('altsvc', value[0], value[1], first);
      case ORIGIN:
        return takeOrigins(session, value ?? []);
      case FAILURE:
        return session.destroy(protocolError(first));
    }
  };
}
