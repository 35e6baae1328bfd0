import { EventEmitter } from '../events/emitter.js';
import { inherit } from './side_state.js';

/**
 * The base of all streams. By itself it is an emitter of 'data' events that can be piped.
 * @type {any}
 */
export const Stream = /** @this {any} */ function Stream(/** @type {any} */ options) {
  /** @type {Function} */ (EventEmitter).call(this, options);
};
inherit(Stream, EventEmitter);

/**
 * Adds a listener that runs before the others, also to a package's own kind of emitter.
 * @type {(emitter: any, event: string, listener: Function) => void}
 */
export function listenFirst(emitter, event, listener) {
  if (typeof emitter.prependListener === 'function') emitter.prependListener(event, listener);
  else if (!emitter._events?.[event]) emitter.on(event, listener);
  else emitter._events[event] = [listener, emitter._events[event]].flat();
}

/** @type {(this: any, destination: any, options?: { end?: boolean }) => any} */
Stream.prototype.pipe = function pipe(destination, options) {
  /** @type {[emitter: any, event: string, listener: Function][]} */
  const listeners = [];
  /** @type {(emitter: any, event: string, listener: Function) => void} */
  const listen = (emitter, event, listener) => {
    listeners.push([emitter, event, listener]);
    if (event === 'error') listenFirst(emitter, event, listener);
    else emitter.on(event, listener);
  };
  const detach = () => {
    for (const [emitter, event, listener] of listeners) emitter.removeListener(event, listener);
  };

  listen(this, 'data', (/** @type {unknown} */ chunk) => {
    if (destination.writable && destination.write(chunk) === false) this.pause?.();
  });
  listen(destination, 'drain', () => {
    if (this.readable) this.resume?.();
  });
  if (!destination._isStdio && options?.end !== false) {
    let isOver = false;
    for (const [event, method] of Object.entries({ end: 'end', close: 'destroy' })) {
      listen(this, event, () => {
        if (isOver) return;
        isOver = true;
        destination[method]?.();
      });
    }
  }
  for (const emitter of [this, destination]) {
    listen(emitter, 'error', (/** @type {unknown} */ error) => {
      detach();
      if (emitter.listenerCount?.('error') === 0) emitter.emit('error', error);
    });
  }
  listen(this, 'end', detach);
  listen(this, 'close', detach);
  listen(destination, 'close', detach);
  destination.emit('pipe', this);
  return destination;
};
