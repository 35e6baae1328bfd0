import { defineLazyProperty } from './internal/lazy_property.js';
import { clearLine, clearScreenDown, cursorTo, moveCursor } from './internal/readline/cursor.js';
import { ask, BaseInterface } from './internal/readline/interface.js';
import defer * as keys from './internal/readline/keys.js';
import { inherit } from './internal/stream/side_state.js';
import { kCustomPromisify } from './internal/symbols.js';
import defer * as promises from './readline/promises.js';

/** @type {any} */
const Interface = /** @this {any} */ function Interface(/** @type {any[]} */ ...args) {
  if (!new.target && !(this instanceof Interface)) return Reflect.construct(Interface, args);
  BaseInterface.apply(this, args);
};
inherit(Interface, BaseInterface);

/** @type {(this: any, query: string, options: any, callback?: any) => void} */
Interface.prototype.question = function question(query, options, callback) {
  const answer = typeof options === 'function' ? options : callback;
  if (typeof answer === 'function') ask(this, query, options?.signal, answer);
};

/** @type {(this: any, query: string, options?: any) => Promise<string>} */
Interface.prototype.question[kCustomPromisify] = function question(query, options) {
  return promises.default.Interface.prototype.question.call(this, query, options);
};

const readline = {
  Interface,
  createInterface: (/** @type {unknown[]} */ ...args) => new Interface(...args),
  clearLine,
  clearScreenDown,
  cursorTo,
  moveCursor,
};
defineLazyProperty(readline, 'emitKeypressEvents', () => keys.emitKeypressEvents);
defineLazyProperty(readline, 'promises', () => promises.default);

export default readline;
