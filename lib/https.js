import { ClientRequest } from './internal/http/client_request.js';
import { defineGlobalAgent, globalAgentOf } from './internal/http/global_agents.js';
import { readArguments } from './internal/http/request_options.js';
import { Agent } from './internal/http/secure_agent.js';
import { configureServer, defineServer, serveConnection } from './internal/http/server.js';
import { validateObject } from './internal/validators.js';
import tls from './tls.js';

/** @type {any} */
const Server = /** @this {any} */ function Server(
  /** @type {any} */ options,
  /** @type {Function} */ listener,
) {
  if (!(Object(this) instanceof Server)) return new /** @type {any} */ (Server)(options, listener);
  if (typeof options === 'function') [options, listener] = [{}, options];
  options ??= {};
  validateObject(options, 'options');
  const protocols =
    options.ALPNProtocols || options.ALPNCallback ? {} : { ALPNProtocols: ['http/1.1'] };
  tls.Server.call(this, { noDelay: true, ...options, ...protocols }, serveConnection);
  configureServer(this, options);
  if (listener) this.on('request', listener);
  this.on('tlsClientError', (/** @type {Error} */ error, /** @type {any} */ socket) => {
    if (!this.emit('clientError', error, socket)) socket.destroy(error);
  });
};
defineServer(Server, tls.Server);

/** @param {unknown[]} args */
function request(...args) {
  const [options, callback] = readArguments(args);
  options._defaultAgent = globalAgentOf('https', Agent);
  return /** @type {any} */ (new ClientRequest(options, callback));
}

/** @param {unknown[]} args */
function get(...args) {
  const outgoing = request(...args);
  outgoing.end();
  return outgoing;
}

/** @type {(options?: unknown, listener?: Function) => unknown} */
function createServer(options, listener) {
  return new Server(options, listener);
}

const https = { Agent, Server, createServer, get, request };
defineGlobalAgent(https, 'https', Agent);

export default https;
