import { codedError, invalidArgType, invalidArgValue } from '../errors.js';
import { kClosed, kFail, kIsDisturbed, kIsErrored, kIsReadable } from '../stream/status.js';
import { kTransfer } from '../symbols.js';
import { validateAbortSignal } from '../validators.js';
import { ByteFeed } from './byte_feed.js';
import { ReadableByteStreamController, ReadableStreamDefaultController } from './controllers.js';
import defer * as piping from './pipe.js';
import { ReadableCore, ValueFeed } from './readable_core.js';
import {
  ReadableStreamBYOBReader,
  ReadableStreamDefaultReader,
  readableArgument,
  ValueIterator,
} from './readers.js';
import {
  coreOf,
  defineInterface,
  dictionary,
  kAdopt,
  kCore,
  nothing,
  optionalFunction,
  rejecting,
  toStrategy,
  toUnsigned,
  wrongState,
} from './support.js';
import defer * as teeing from './tee.js';
import defer * as transfer from './transfer.js';
import defer * as writables from './writable.js';

/** @import { Source } from './readable_core.js' */
/** @import { Strategy } from './support.js' */

/** @param {unknown} shell */
const streamOf = (shell) => coreOf(shell, ReadableCore, 'ReadableStream');

/** @type {(core: ReadableCore, owner: any, strategy: unknown) => void} */
function attachSource(core, owner, strategy) {
  const { autoAllocateChunkSize: chunkSize, cancel, pull, start, type } = owner;
  const source = {
    owner,
    cancel: optionalFunction(cancel, 'source.cancel'),
    pull: optionalFunction(pull, 'source.pull'),
    start: optionalFunction(start, 'source.start'),
  };
  if (type === undefined) {
    const feed = new ValueFeed(core, source, toStrategy(strategy, 1));
    return feed.start(new ReadableStreamDefaultController(kAdopt, feed));
  }
  if (`${type}` !== 'bytes') throw invalidArgValue('source.type', type);
  const { highWaterMark, size } = toStrategy(strategy, 0);
  if (size !== undefined) throw invalidArgValue('strategy.size', size, undefined, RangeError);
  const name = 'source.autoAllocateChunkSize';
  const autoAllocate = chunkSize === undefined ? undefined : toUnsigned(chunkSize, name);
  if (autoAllocate === 0) throw invalidArgValue(name, chunkSize);
  const feed = new ByteFeed(core, source, highWaterMark, autoAllocate);
  feed.start(new ReadableByteStreamController(kAdopt, feed));
}

/** @type {(source: ReadableCore, destination: unknown, name: string, given: unknown) => Promise<void>} */
function startPipe(source, destination, name, given) {
  const sink = writables.writableArgument(destination, name);
  const { preventAbort, preventCancel, preventClose, signal } = dictionary(given, 'options');
  validateAbortSignal(signal, 'options.signal');
  if (source.reader !== null) throw wrongState('The ReadableStream is locked');
  if (sink.writer !== null) throw wrongState('The WritableStream is locked');
  return piping.pipe(source, sink, { preventAbort, preventCancel, preventClose, signal });
}

export class ReadableStream {
  /** @type {ReadableCore} */
  [kCore];

  constructor(/** @type {any} */ source = {}, /** @type {any} */ strategy = undefined) {
    this[kCore] = source === kAdopt ? strategy : new ReadableCore();
    if (source === kAdopt) return;
    if (source === null) throw invalidArgType('source', 'Object', source);
    attachSource(this[kCore], dictionary(source, 'source'), strategy);
  }

  /** @param {any} iterable */
  static from(iterable) {
    const iterator = asyncIteratorOf(iterable);
    /** @type {(result: any, method: string) => IteratorResult<unknown>} */
    const checked = (result, method) => {
      if (Object(result) === result) return result;
      throw wrongState(
        `The promise returned by the iterator.${method}() must fulfill with an object`,
      );
    };
    const source = {
      /** @param {ValueFeed} feed */
      async pull(feed) {
        const step = checked(await iterator.next(), 'next');
        if (step.done) feed.close();
        else feed.enqueue(step.value);
      },
      /** @param {unknown} reason */
      async cancel(reason) {
        if (iterator.return != null) checked(await iterator.return(reason), 'return');
      },
    };
    return createReadable(source, { highWaterMark: 0, size: undefined });
  }

  get locked() {
    return streamOf(this).reader !== null;
  }

  cancel(/** @type {unknown} */ reason = undefined) {
    return rejecting(() => {
      if (streamOf(this).reader !== null) throw wrongState('ReadableStream is locked');
      return streamOf(this).cancel(reason);
    });
  }

  /** @returns {any} */
  getReader(/** @type {unknown} */ options = undefined) {
    streamOf(this);
    const { mode } = dictionary(options, 'options');
    if (mode === undefined) return new ReadableStreamDefaultReader(this);
    if (`${mode}` !== 'byob') throw invalidArgValue('options.mode', mode);
    return new ReadableStreamBYOBReader(this);
  }

  /** @type {(transform: any, options?: unknown) => ReadableStream} */
  pipeThrough(transform, options = undefined) {
    const source = streamOf(this);
    const readable = transform?.readable;
    readableArgument(readable, 'transform.readable');
    startPipe(source, transform.writable, 'transform.writable', options).catch(nothing);
    return readable;
  }

  /** @type {(destination: unknown, options?: unknown) => Promise<void>} */
  pipeTo(destination, options = undefined) {
    return rejecting(() => startPipe(streamOf(this), destination, 'destination', options));
  }

  tee() {
    return teeing.tee(streamOf(this));
  }

  /** @returns {any} */
  values(/** @type {unknown} */ options = undefined) {
    return new ValueIterator(streamOf(this), Boolean(dictionary(options, 'options').preventCancel));
  }

  /** @returns {AsyncIterableIterator<any>} */
  [Symbol.asyncIterator]() {
    return this.values();
  }

  get [kIsDisturbed]() {
    return this[kCore].disturbed;
  }

  get [kIsErrored]() {
    return this[kCore].state === 'errored';
  }

  get [kIsReadable]() {
    return this[kCore].state === 'readable';
  }

  get [kClosed]() {
    return this[kCore].closed;
  }

  /** @param {unknown} error */
  [kFail](error) {
    this[kCore].feed.fail(error);
  }

  [kTransfer]() {
    return transfer.packReadable(this);
  }
}
Object.defineProperty(ReadableStream, 'from', { enumerable: true });
Object.defineProperty(ReadableStream.prototype, Symbol.asyncIterator, {
  value: ReadableStream.prototype.values,
});
defineInterface(ReadableStream, (stream) => ({
  locked: stream.locked,
  state: streamOf(stream).state,
  supportsBYOB: streamOf(stream).feed instanceof ByteFeed,
}));

/** @type {(iterable: any) => AsyncIterator<unknown>} */
function asyncIteratorOf(iterable) {
  const asyncMethod = iterable?.[Symbol.asyncIterator];
  const method = asyncMethod ?? iterable?.[Symbol.iterator];
  if (typeof method !== 'function') {
    throw codedError(TypeError, 'ERR_ARG_NOT_ITERABLE', `${String(iterable)} must be iterable`);
  }
  const iterator = method.call(iterable);
  if (Object(iterator) !== iterator) throw wrongState('The iterator method must return an object');
  if (asyncMethod != null) return iterator;
  return (async function* () {
    yield* { [Symbol.iterator]: () => iterator };
  })();
}

/**
 * Makes a stream for a source of lib/, whose methods get the feed in place of a controller.
 * @type {(source: Source, strategy?: Strategy) => ReadableStream}
 */
export function createReadable(source, strategy = toStrategy(undefined, 1)) {
  const feed = new ValueFeed(new ReadableCore(), source, strategy);
  feed.start(feed);
  return new ReadableStream(kAdopt, feed.stream);
}

/** @type {(source: Source, highWaterMark?: number) => ReadableStream} */
export function createByteReadable(source, highWaterMark = 0) {
  const feed = new ByteFeed(new ReadableCore(), source, highWaterMark);
  feed.start(feed);
  return new ReadableStream(kAdopt, feed.stream);
}
