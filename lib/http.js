import { Agent } from './internal/http/agent.js';
import { ClientRequest } from './internal/http/client_request.js';
import { defineGlobalAgent, globalAgents } from './internal/http/global_agents.js';
import { IncomingMessage } from './internal/http/incoming_message.js';
import { checkedKey, checkValue } from './internal/http/outgoing_headers.js';
import { OutgoingMessage } from './internal/http/outgoing_message.js';
import { DEFAULT_MAX_HEADER_SIZE } from './internal/http/parser_settings.js';
import defer * as proxies from './internal/http/proxy.js';
import { Server, serveConnection } from './internal/http/server.js';
import { METHOD_NAMES } from './internal/http/server_link.js';
import { ServerResponse } from './internal/http/server_response.js';
import { STATUS_CODES } from './internal/http/status_codes.js';
import { defineLazyProperty } from './internal/lazy_property.js';
import defer * as messaging from './internal/messaging/globals.js';
import { process } from './internal/process/object.js';
import { validateInteger, validateObject } from './internal/validators.js';
import defer * as webSockets from './internal/web_socket/globals.js';

/** The parser also knows the methods of RTSP and the preface of HTTP/2, from "PRI" to "FLUSH". */
const METHODS = METHOD_NAMES.filter(
  (name, number) => number < METHOD_NAMES.indexOf('PRI') || name === 'QUERY',
).sort();

/** @param {unknown[]} args */
function request(...args) {
  return /** @type {any} */ (new ClientRequest(...args));
}

const http = {
  _connectionListener: serveConnection,
  METHODS,
  STATUS_CODES,
  Agent,
  ClientRequest,
  IncomingMessage,
  OutgoingMessage,
  Server,
  ServerResponse,
  maxHeaderSize: DEFAULT_MAX_HEADER_SIZE,
  request,

  createServer: function createServer(
    /** @type {unknown} */ options,
    /** @type {Function=} */ listener,
  ) {
    return new Server(options, listener);
  },

  /** @param {unknown[]} args */
  get(...args) {
    const outgoing = request(...args);
    outgoing.end();
    return outgoing;
  },

  /** @type {(name: unknown, label?: string) => void} */
  validateHeaderName(name, label) {
    checkedKey(name, label);
  },

  /** @type {(name: string, value: unknown) => void} */
  validateHeaderValue(name, value) {
    checkValue(name, value);
  },

  /** @param {unknown} max A limit that always holds, as no parser is kept idle. */
  setMaxIdleHTTPParsers(max) {
    validateInteger(max, 'max', 1);
  },

  /** @param {unknown} [proxyEnv] */
  setGlobalProxyFromEnv(proxyEnv = process.env) {
    validateObject(proxyEnv, 'proxyEnv');
    for (const protocol of ['http:', 'https:']) proxies.proxyFromEnvironment(proxyEnv, protocol);
    const before = { ...globalAgents };
    Object.assign(globalAgents, { http: undefined, https: undefined, proxyEnv });
    return () => void Object.assign(globalAgents, before);
  },
};
defineGlobalAgent(http, 'http', Agent);
defineLazyProperty(http, 'WebSocket', () => webSockets.WebSocket);
defineLazyProperty(http, 'CloseEvent', () => webSockets.CloseEvent);
defineLazyProperty(http, 'MessageEvent', () => messaging.MessageEvent);

export default http;
