import { kState } from './socket_state.js';

/** The `onread` option: input goes through the program's own buffer, and not through the stream. */
export class UserBuffer {
  #source;
  #callback;
  /** @type {Uint8Array | undefined} */
  #buffer;
  /** What has arrived and has not been delivered. */
  #rest = new Uint8Array(0);

  /** @param {any} onread */
  static from(onread) {
    const isUsable = onread.buffer instanceof Uint8Array || typeof onread.buffer === 'function';
    return isUsable && typeof onread.callback === 'function' ? new UserBuffer(onread) : undefined;
  }

  /** @param {{ buffer: Uint8Array | (() => Uint8Array), callback: Function }} onread */
  constructor({ buffer, callback }) {
    this.#source = buffer;
    this.#callback = callback;
    this.#nextBuffer();
  }

  #nextBuffer() {
    const buffer = typeof this.#source === 'function' ? this.#source() : this.#source;
    if (buffer instanceof Uint8Array) this.#buffer = buffer;
  }

  /**
   * Delivers `bytes`, or else what was left over. Returns whether the program wants more.
   * @param {import('./socket_state.js').Socket} socket
   * @param {Uint8Array<ArrayBuffer>} [bytes]
   */
  deliver(socket, bytes = this.#rest) {
    this.#rest = bytes;
    while (this.#rest.length > 0 && !socket.destroyed) {
      const buffer = this.#buffer;
      if (!buffer?.length) return false;
      const size = Math.min(buffer.length, this.#rest.length);
      buffer.set(this.#rest.subarray(0, size));
      this.#rest = this.#rest.subarray(size);
      const wantsMore = this.#callback.call(socket, size, buffer) !== false;
      this.#nextBuffer();
      if (!wantsMore || !socket[kState].isReading) return false;
    }
    return true;
  }
}
