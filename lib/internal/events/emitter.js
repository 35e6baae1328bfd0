import { codedError } from '../errors.js';
import { validateFunction } from '../validators.js';

/**
 * @constructor
 * @this {any}
 */
export function EventEmitter() {
  this._events = Object.create(null);
}

/** @type {(this: any, type: string | symbol, listener: Function) => any} */
EventEmitter.prototype.on = function on(type, listener) {
  validateFunction(listener, 'listener');
  this._events[type] = [...(this._events[type] ?? []), listener];
  return this;
};

/** @type {(this: any, type: string | symbol, ...args: any[]) => boolean} */
EventEmitter.prototype.emit = function emit(type, ...args) {
  const listeners = this._events[type];
  if (listeners === undefined && type === 'error') {
    throw args[0] ?? codedError(Error, 'ERR_UNHANDLED_ERROR', 'Unhandled error.');
  }
  for (const listener of listeners ?? []) listener.apply(this, args);
  return listeners !== undefined;
};
