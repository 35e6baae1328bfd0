import { invalidArgType } from '../errors.js';
import { addAbortListener } from '../events/abort_listener.js';
import { validateAbortSignal } from '../validators.js';
import { isPromise } from './types.js';

/** Ends the watch on a signal when the resource that it was for is collected. */
const watches = new FinalizationRegistry((/** @type {Disposable} */ watch) =>
  watch[Symbol.dispose](),
);

/**
 * Resolves when `signal` aborts, unless `resource` is collected first.
 * @type {(signal: any, resource: object) => Promise<void>}
 */
export async function aborted(signal, resource) {
  if (signal === undefined) throw invalidArgType('signal', 'AbortSignal', signal);
  validateAbortSignal(signal, 'signal');
  if (Object(resource) !== resource) throw invalidArgType('resource', 'Object', resource);
  if (signal.aborted) return undefined;
  const { promise, resolve } = Promise.withResolvers();
  const owner = new WeakRef(resource);
  watches.register(
    resource,
    addAbortListener(signal, (event) => owner.deref() && resolve(event)),
  );
  return promise;
}

/** @param {Promise<unknown>} promise */
export function markPromiseAsHandled(promise) {
  if (!isPromise(promise)) throw invalidArgType('promise', 'Promise', promise);
  Promise.prototype.then.call(promise, undefined, () => {});
}
