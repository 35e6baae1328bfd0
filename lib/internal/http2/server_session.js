import * as native from 'native:http2';
import { codedError, invalidArgType, outOfRange } from '../errors.js';
import defer * as urls from '../url/globals.js';
import { validateString } from '../validators.js';
import { http2Error } from './errors.js';
import { sessionOptions } from './options.js';
import { Http2Session, liveCore } from './session.js';
import { kCore } from './shared.js';

const MAX_PAYLOAD = 16382;

/** @type {(value: any) => unknown} */
const originOf = (value) =>
  typeof value === 'string' ? new urls.URL(value).origin : value?.origin;

export class ServerHttp2Session extends Http2Session {
  /**
   * @param {Record<string, any>} options
   * @param {any} socket
   * @param {object} [server]
   */
  constructor(options, socket, server) {
    super(true, options, socket);
    this[kCore].server = server;
  }

  get server() {
    return this[kCore].server;
  }

  /** @type {(alt: unknown, originOrStream: unknown) => void} */
  altsvc(alt, originOrStream) {
    const core = liveCore(this);
    const isStream = typeof originOrStream === 'number';
    if (isStream && (originOrStream >>> 0 !== originOrStream || originOrStream === 0)) {
      throw outOfRange('originOrStream', `> 0 && < ${2 ** 32}`, originOrStream);
    }
    const hasOrigin = !isStream && originOrStream !== undefined;
    const origin = hasOrigin ? originOf(originOrStream) : '';
    if (typeof origin !== 'string') {
      throw invalidArgType('originOrStream', ['string', 'number', 'URL', 'object'], originOrStream);
    }
    if (hasOrigin && (origin === '' || origin === 'null'))
      throw http2Error('ALTSVC_INVALID_ORIGIN');
    validateString(alt, 'alt');
    if (/[^\t -~\x80-\xff]/.test(alt))
      throw codedError(TypeError, 'ERR_INVALID_CHAR', 'Invalid character in alt');
    if (alt.length + origin.length > MAX_PAYLOAD) throw http2Error('ALTSVC_LENGTH');
    core.whenConnected((connection) =>
      native.sendAltsvc(connection, isStream ? originOrStream | 0 : 0, origin, alt),
    );
  }

  /** @param {unknown[]} given */
  origin(...given) {
    const core = liveCore(this);
    const origins = given.map((value) => {
      const origin = originOf(value);
      validateString(origin, 'origin');
      if (origin === 'null') throw http2Error('INVALID_ORIGIN');
      return origin;
    });
    if (origins.reduce((size, origin) => size + origin.length + 2, -2) > MAX_PAYLOAD)
      throw http2Error('ORIGIN_LENGTH');
    if (origins.length > 0)
      core.whenConnected((connection) => native.sendOrigins(connection, origins));
  }
}

/** @type {(socket: unknown, options?: unknown) => object} */
export function performServerHandshake(socket, options) {
  return new ServerHttp2Session(sessionOptions(options), socket);
}
