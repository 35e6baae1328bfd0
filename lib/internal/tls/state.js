// What the parts of `TLSSocket` share.

/** @typedef {any} TlsSocket */

export const kTls = Symbol('tls');

export class TlsState {
  /** The context in use, which the server's name may change. @type {import('native:tls').Context} */
  context;
  /**
   * Decides about the peer when a handshake ends. Only `tls.connect` and `tls.Server` have one.
   * @type {((socket: TlsSocket) => void) | undefined}
   */
  onSecure = undefined;
  isAttached = false;
  mayRenegotiate = true;
  renegotiations = 0;
  lastRenegotiation = 0;
  /** @type {import('native:stream').ByteStream | undefined} */
  ownedTransport = undefined;
  /** @type {any} */
  duplex = undefined;

  /** @param {import('native:tls').Context} context */
  constructor(context) {
    this.context = context;
  }
}

/**
 * The error for a peer that leaves in the middle of a handshake.
 * @param {string} message
 */
export function connectionReset(message) {
  return Object.assign(new Error(message), { code: 'ECONNRESET' });
}
