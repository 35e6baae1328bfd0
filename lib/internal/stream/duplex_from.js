// `Duplex.from`: a duplex out of anything that produces or consumes data.

import { AbortError, invalidArgType, invalidReturnValue } from '../errors.js';
import defer * as events from '../events/globals.js';
import { nextTick } from '../loop/ticks.js';
import { Duplex } from './duplex.js';
import { abortedBy } from './errors.js';
import { fromIterable } from './from_iterable.js';
import { JoinedDuplex } from './joined_duplex.js';
import { destroyAny } from './lifecycle.js';
import { Readable } from './readable.js';
import * as status from './status.js';
import { Writable } from './writable.js';

/** @typedef {(error?: any) => void} Callback */

const BODIES = [
  'Blob',
  'ReadableStream',
  'WritableStream',
  'Stream',
  'Iterable',
  'AsyncIterable',
  'Function',
  '{ readable, writable } pair',
  'Promise',
];

/** Presents the writes to a stream as an async iterable. */
class Inlet {
  /** @type {PromiseWithResolvers<{ chunk?: unknown, isEnd?: boolean, callback?: Callback }>} */
  #next = Promise.withResolvers();
  #controller = new events.AbortController();
  signal = this.#controller.signal;

  async *chunks() {
    while (true) {
      const { chunk, isEnd, callback } = await this.#next.promise;
      this.#next = Promise.withResolvers();
      if (callback) nextTick(callback);
      if (this.signal.aborted) throw abortedBy(this.signal);
      if (isEnd) return;
      yield chunk;
    }
  }

  /** @type {(chunk: unknown, encoding: string, callback: Callback) => void} */
  write = (chunk, _encoding, callback) => this.#next.resolve({ chunk, callback });

  /** @param {Callback} callback */
  final = (callback) => this.#next.resolve({ isEnd: true, callback });

  /** @param {unknown} error */
  abort(error) {
    this.#controller.abort(error ?? undefined);
    this.#next.resolve({ isEnd: true });
  }
}

/** @type {(body: Function, name: string) => any} */
function fromFunction(body, name) {
  const inlet = new Inlet();
  const result = body(inlet.chunks(), { signal: inlet.signal });
  const options = { objectMode: true, write: inlet.write, final: inlet.final };
  if (status.hasReadableSide(result) && status.hasWritableSide(result)) return result;

  if (status.isIterable(result)) {
    const duplex = fromIterable(Duplex, result, options);
    const closeIterator = duplex._destroy;
    /** @type {(error: unknown, callback: Callback) => void} */
    duplex._destroy = (error, callback) => {
      // A generator that waits for input cannot be closed until it is woken.
      inlet.abort(error);
      closeIterator(error, callback);
    };
    return duplex;
  }

  const then = result?.then;
  if (typeof then !== 'function') {
    throw invalidReturnValue('Iterable, AsyncIterable or AsyncFunction', name, result);
  }
  const done = new Promise((resolve, reject) => then.call(result, resolve, reject)).then(
    (value) => {
      if (value != null) throw invalidReturnValue('nully', 'body', value);
    },
  );
  const sink = new Duplex({
    ...options,
    readable: false,
    /** @param {Callback} callback */
    final(callback) {
      isEnding = true;
      inlet.final(() => {});
      done.then(
        () => nextTick(callback),
        () => {},
      );
    },
    /** @type {(error: unknown, callback: Callback) => void} */
    destroy(error, callback) {
      inlet.abort(error);
      callback(error);
    },
  });
  let isEnding = false;
  done.then(
    () => isEnding || sink.destroy(),
    (error) => destroyAny(sink, error),
  );
  return sink;
}

/** @type {(promise: any, then: Function) => any} */
function fromPromise(promise, then) {
  const duplex = new Duplex({ objectMode: true, writable: false, read() {} });
  /** @param {unknown} value */
  const onValue = (value) => {
    if (value != null) duplex.push(value);
    duplex.push(null);
  };
  then.call(promise, onValue, (/** @type {unknown} */ error) =>
    duplex.destroy(error ?? new AbortError()),
  );
  return duplex;
}

/** @type {(side: any, name: string) => any} */
function sideOfPair(side, name) {
  if (!side) return undefined;
  if (status.isWebReadable(side)) return Readable.fromWeb(side);
  if (status.isWebWritable(side)) return Writable.fromWeb(side);
  return status.isNodeStream(side) ? side : toDuplex(side, name);
}

/** @type {(body: any, name: string) => any} */
export function toDuplex(body, name) {
  const [reads, writes] = [status.hasReadableSide(body), status.hasWritableSide(body)];
  if (reads && writes) return body;
  if (status.isNodeStream(body)) {
    return JoinedDuplex.ofPair(writes ? body : undefined, reads ? body : undefined);
  }
  if (status.isWebReadable(body)) return toDuplex({ readable: body }, name);
  if (status.isWebWritable(body)) return toDuplex({ writable: body }, name);
  if (typeof body === 'function') return fromFunction(body, name);
  if (typeof body?.arrayBuffer === 'function' && typeof body.size === 'number') {
    return toDuplex(body.arrayBuffer(), name);
  }
  if (status.isIterable(body)) return fromIterable(Duplex, body, { writable: false });
  if (typeof body?.writable === 'object' || typeof body?.readable === 'object') {
    return JoinedDuplex.ofPair(sideOfPair(body.writable, name), sideOfPair(body.readable, name));
  }
  const then = body?.then;
  if (typeof then === 'function') return fromPromise(body, then);
  throw invalidArgType(name, BODIES, body);
}
