import { connect } from './internal/http2/client.js';
import { Http2ServerRequest } from './internal/http2/compat_request.js';
import { Http2ServerResponse } from './internal/http2/compat_response.js';
import { makeConstants } from './internal/http2/constants.js';
import { sensitiveHeaders } from './internal/http2/fields.js';
import { sessionOptions } from './internal/http2/options.js';
import defer * as plain from './internal/http2/plain_server.js';
import defer * as secure from './internal/http2/secure_server.js';
import { performServerHandshake } from './internal/http2/server_session.js';
import {
  getDefaultSettings,
  getPackedSettings,
  getUnpackedSettings,
} from './internal/http2/settings.js';

/** @type {(options?: unknown, onRequest?: unknown) => object} */
function createServer(options, onRequest) {
  if (typeof options === 'function') return createServer(undefined, options);
  return new plain.Http2Server(sessionOptions(options), onRequest);
}

/** @type {(options?: unknown, onRequest?: unknown) => object} */
function createSecureServer(options, onRequest) {
  return new secure.Http2SecureServer(sessionOptions(options), onRequest);
}

export default {
  connect,
  constants: makeConstants(),
  createServer,
  createSecureServer,
  getDefaultSettings,
  getPackedSettings,
  getUnpackedSettings,
  performServerHandshake,
  sensitiveHeaders,
  Http2ServerRequest,
  Http2ServerResponse,
};
