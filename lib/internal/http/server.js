import net from '../../net.js';
import { outOfRange } from '../errors.js';
import { defineMembers, inherit } from '../stream/side_state.js';
import {
  validateBoolean,
  validateFunction,
  validateInteger,
  validateObject,
} from '../validators.js';
import { IncomingMessage } from './incoming_message.js';
import { toUniqueKeys } from './outgoing_message.js';
import { takeParserSettings } from './parser_settings.js';
import { ServerConnection } from './server_connection.js';
import { DEFAULT_TIMEOUTS, Roster } from './server_link.js';
import { ServerResponse } from './server_response.js';
import { STATUS_CODES } from './status_codes.js';

/** @import { Socket } from './link.js' */
/** @import { ServerSetup } from './server_connection.js' */

const kSetup = Symbol('setup');

/** @this {any} */
function hasUpgradeListener() {
  return this.listenerCount('upgrade') > 0;
}

/** @type {(options: Record<string, any>, name: string, byDefault: boolean) => boolean} */
function booleanOption(options, name, byDefault) {
  const { [name]: value = byDefault } = options;
  validateBoolean(value, `options.${name}`);
  return value;
}

/**
 * Gives a server of TCP or TLS connections the settings of an HTTP server.
 * @param {any} server
 * @param {Record<string, any>} options
 */
export function configureServer(server, options) {
  takeParserSettings(server, options);
  for (const [name, byDefault] of Object.entries(DEFAULT_TIMEOUTS)) {
    if (options[name] !== undefined) validateInteger(options[name], name, 0);
    server[name] = options[name] ?? byDefault;
  }
  if (options.headersTimeout === undefined) {
    server.headersTimeout = Math.min(server.headersTimeout, server.requestTimeout);
  } else if (server.requestTimeout > 0 && server.headersTimeout > server.requestTimeout) {
    throw outOfRange('headersTimeout', '<= requestTimeout', options.headersTimeout);
  }
  const { shouldUpgradeCallback = hasUpgradeListener } = options;
  validateFunction(shouldUpgradeCallback, 'options.shouldUpgradeCallback');
  server.shouldUpgradeCallback = shouldUpgradeCallback;
  server.requireHostHeader = booleanOption(options, 'requireHostHeader', true);
  server.rejectNonStandardBodyWrites = booleanOption(options, 'rejectNonStandardBodyWrites', false);
  server.httpAllowHalfOpen = false;
  server.timeout ??= 0;
  server.maxHeadersCount = null;
  server.maxRequestsPerSocket = 0;

  /** @type {ServerSetup} */
  const setup = {
    IncomingMessage: options.IncomingMessage ?? IncomingMessage,
    ServerResponse: options.ServerResponse ?? ServerResponse,
    uniqueKeys: toUniqueKeys(options.uniqueHeaders),
    optimizeEmptyRequests: booleanOption(options, 'optimizeEmptyRequests', false),
    roster: new Roster(),
  };
  server[kSetup] = setup;
  server.on('listening', () => setup.roster.startPatrol(server));
}

/**
 * Speaks HTTP on a socket for the server that is `this`.
 * @this {any}
 * @param {Socket} socket
 */
export function serveConnection(socket) {
  if (this[kSetup] === undefined) configureServer(this, {});
  new ServerConnection(this, socket, this[kSetup]);
}

/**
 * Lets go of the idle connections of a server that is closing.
 * @param {any} server
 */
export function retireServer(server) {
  server.closeIdleConnections();
  server[kSetup]?.roster.stopPatrol();
}

/** @param {any} response */
function answerWithFailure(response) {
  if (response.headersSent || response.writableEnded) return void response.destroy();
  for (const name of response.getHeaderNames()) response.removeHeader(name);
  response.statusCode = 500;
  response.end(STATUS_CODES[500]);
}

/**
 * Makes `Server` an HTTP server on top of `Base`.
 * @param {any} Server
 * @param {any} Base
 */
export function defineServer(Server, Base) {
  inherit(Server, Base);
  const kRejection = Symbol.for('nodejs.rejection');
  defineMembers(Server.prototype, {
    /** @param {unknown[]} args */
    close(...args) {
      retireServer(this);
      Base.prototype.close.apply(this, args);
      return this;
    },

    closeAllConnections() {
      this[kSetup]?.roster.closeAll();
    },

    closeIdleConnections() {
      this[kSetup]?.roster.closeIdle();
    },

    /** @type {(milliseconds: number, callback?: () => void) => unknown} */
    setTimeout(milliseconds, callback) {
      this.timeout = milliseconds;
      if (callback) this.on('timeout', callback);
      return this;
    },

    /** @type {(error: Error, event: string, ...args: unknown[]) => void} */
    [kRejection](error, event, ...args) {
      if (event === 'request') answerWithFailure(args[1]);
      else Base.prototype[kRejection].call(this, error, event, ...args);
    },
  });
}

/** @type {any} */
export const Server = /** @this {any} */ function Server(
  /** @type {any} */ options,
  /** @type {Function} */ listener,
) {
  if (!(Object(this) instanceof Server)) return new /** @type {any} */ (Server)(options, listener);
  if (typeof options === 'function') [options, listener] = [{}, options];
  options ??= {};
  validateObject(options, 'options');
  const { noDelay = true, keepAlive, keepAliveInitialDelay, highWaterMark, blockList } = options;
  net.Server.call(this, {
    allowHalfOpen: true,
    noDelay,
    keepAlive,
    keepAliveInitialDelay,
    highWaterMark,
    blockList,
  });
  configureServer(this, options);
  if (listener) this.on('request', listener);
  this.on('connection', serveConnection);
};
defineServer(Server, net.Server);
