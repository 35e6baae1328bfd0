// What the parts of `net.Socket` share.

/** A socket. Programs and packages add to it freely. @typedef {any} Socket */

export const kState = Symbol('socket');

// A socket that puts a layer over its connection, as TLS does, overrides these methods.
/** Takes the native socket that is about to connect. */
export const kUseTransport = Symbol('useTransport');
/** Runs once it has connected, before 'connect'. */
export const kConnected = Symbol('connected');
/** Gets the events that only the layer's stream has. */
export const kLayerEvent = Symbol('layerEvent');
/** Makes the error for a status of the stream. */
export const kStreamError = Symbol('streamError');

export class SocketState {
  /**
   * The native socket, which is also `_handle` unless there is a layer.
   * @type {import('native:net').Socket | undefined}
   */
  transport = undefined;
  isReading = false;
  hasPeerEnded = false;
  isReferenced = true;
  /** @type {((error?: Error | null) => void) | undefined} */
  onWritten = undefined;
  /** @type {unknown} */
  writeContext = undefined;
  /** @type {(() => void) | undefined} */
  onShutDown = undefined;
  /**
   * A write or an end that waits for the connection.
   * @type {{ resume: () => void, cancel: (error: Error) => void, size: number } | undefined}
   */
  waiting = undefined;
  /** @type {import('./user_buffer.js').UserBuffer | undefined} */
  userBuffer = undefined;
  /** @type {import('./idle_timer.js').IdleTimer | undefined} */
  idleTimer = undefined;
  /**
   * Abandons the look-up or the attempts that are under way.
   * @type {(() => void) | undefined}
   */
  stopConnecting = undefined;
  /** @type {import('./block_list.js').BlockList | undefined} */
  blockList = undefined;
  /** @type {import('./handles.js').AddressInfo | undefined} */
  remote = undefined;
  /** @type {string | undefined} */
  boundPath = undefined;
  isBound = false;
  noDelay = false;
  /** @type {[idle: number, interval?: number, probes?: number] | undefined} */
  keepAlive = undefined;
  /** @type {number | undefined} */
  typeOfService = undefined;
  // The totals of a handle that has closed.
  bytesRead = 0;
  bytesWritten = 0;
}

/**
 * The native socket that carries `socket`, through any layers.
 * @param {Socket} socket
 * @returns {import('native:net').Socket | undefined}
 */
export function transportOf(socket) {
  if (!socket?._handle) return undefined;
  return socket[kState]?.transport ?? transportOf(socket._parent);
}
