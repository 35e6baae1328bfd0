import defer * as bridges from '../web_streams/bridges.js';
import defer * as adapting from './duplex_from.js';
import { initializeStream } from './initialize.js';
import { Readable } from './readable.js';
import { ReadableState } from './readable_state.js';
import { defineMembers, inherit } from './side_state.js';
import { addWritableSide, writableMembers } from './writable.js';

/** @type {any} */
export const Duplex = /** @this {any} */ function Duplex(/** @type {any} */ options) {
  if (!new.target && !(this instanceof Duplex)) return new /** @type {any} */ (Duplex)(options);
  this._readableState = new ReadableState(options, this, true);
  addWritableSide(this, options, true);
  this.allowHalfOpen = options?.allowHalfOpen !== false;
  if (options) {
    if (typeof options.read === 'function') this._read = options.read;
    if (options.readable === false) this._readableState.turnOff();
    if (options.writable === false) this._writableState.turnOff();
  }
  initializeStream(this, this._readableState.life, options);
};
inherit(Duplex, Readable);
defineMembers(Duplex.prototype, writableMembers);

defineMembers(Duplex, {
  /** @param {unknown} body */
  from: (body) => adapting.toDuplex(body, 'body'),

  /** @type {(pair: unknown, options?: object) => any} */
  fromWeb: (pair, options) => bridges.duplexFromWeb(pair, options),

  /** @type {(duplex: unknown, options?: object) => any} */
  toWeb: (duplex, options) => bridges.duplexToWeb(duplex, options),
});
