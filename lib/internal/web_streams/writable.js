import { illegalConstructor, invalidArgType, invalidArgValue } from '../errors.js';
import { kClosed, kFail, kIsErrored, kIsWritable } from '../stream/status.js';
import { kTransfer } from '../symbols.js';
import {
  coreOf,
  defineInterface,
  dictionary,
  kAdopt,
  kCore,
  optionalFunction,
  rejecting,
  toStrategy,
  wrongState,
} from './support.js';
import defer * as transfer from './transfer.js';
import { WritableCore, WriterCore } from './writable_core.js';

/** @import { Sink } from './writable_core.js' */
/** @import { Strategy } from './support.js' */

/** @param {unknown} shell */
const streamOf = (shell) => coreOf(shell, WritableCore, 'WritableStream');
/** @param {unknown} shell */
const writerOf = (shell) => coreOf(shell, WriterCore, 'WritableStreamDefaultWriter');

/** @type {(stream: any, name: string) => WritableCore} */
export function writableArgument(stream, name) {
  if (stream?.[kCore] instanceof WritableCore) return stream[kCore];
  throw invalidArgType(name, 'WritableStream', stream);
}

/** @param {unknown} shell */
function unlockedStream(shell) {
  if (streamOf(shell).writer !== null) throw wrongState('WritableStream is locked');
  return streamOf(shell);
}

/** @param {unknown} writer */
function lockedStream(writer) {
  const { stream } = writerOf(writer);
  if (stream === null) throw wrongState('Writer is not bound to a WritableStream');
  return stream;
}

export class WritableStream {
  /** @type {WritableCore} */
  [kCore];

  constructor(/** @type {any} */ sink = {}, /** @type {any} */ strategy = undefined) {
    this[kCore] = strategy;
    if (sink === kAdopt) return;
    if (sink === null) throw invalidArgType('sink', 'Object', sink);
    const queuing = toStrategy(strategy, 1);
    const { abort, close, start, type, write } = dictionary(sink, 'sink');
    if (type !== undefined) throw invalidArgValue('type', type, undefined, RangeError);
    const methods = {
      owner: sink,
      abort: optionalFunction(abort, 'sink.abort'),
      close: optionalFunction(close, 'sink.close'),
      start: optionalFunction(start, 'sink.start'),
      write: optionalFunction(write, 'sink.write'),
    };
    const core = new WritableCore(methods, queuing);
    this[kCore] = core;
    core.start(new WritableStreamDefaultController(kAdopt, core));
  }

  get locked() {
    return streamOf(this).writer !== null;
  }

  abort(/** @type {unknown} */ reason = undefined) {
    return rejecting(() => unlockedStream(this).abort(reason));
  }

  close() {
    return rejecting(() => unlockedStream(this).close());
  }

  getWriter() {
    streamOf(this);
    return new WritableStreamDefaultWriter(this);
  }

  get [kIsErrored]() {
    return this[kCore].state === 'errored';
  }

  get [kIsWritable]() {
    return this[kCore].state === 'writable';
  }

  get [kClosed]() {
    return this[kCore].closed;
  }

  /** @param {unknown} error */
  [kFail](error) {
    this[kCore].fail(error);
  }

  [kTransfer]() {
    return transfer.packWritable(this);
  }
}

export class WritableStreamDefaultWriter {
  /** @type {WriterCore} */
  [kCore];

  /** @param {unknown} stream */
  constructor(stream) {
    this[kCore] = new WriterCore(writableArgument(stream, 'stream'));
  }

  get closed() {
    return rejecting(() => writerOf(this).closed.promise);
  }

  get desiredSize() {
    return lockedStream(this).desiredSize;
  }

  get ready() {
    return rejecting(() => writerOf(this).ready.promise);
  }

  abort(/** @type {unknown} */ reason = undefined) {
    return rejecting(() => lockedStream(this).abort(reason));
  }

  close() {
    return rejecting(() => lockedStream(this).close());
  }

  releaseLock() {
    writerOf(this).release();
  }

  /** @returns {Promise<undefined>} */
  write(/** @type {unknown} */ chunk = undefined) {
    return new Promise((resolve, reject) => {
      const size = lockedStream(this).measure(chunk);
      // Measuring runs the user's code, which may release the lock.
      lockedStream(this).write(chunk, size, { resolve, reject });
    });
  }
}

export class WritableStreamDefaultController {
  #stream;

  constructor(/** @type {unknown} */ key = undefined, /** @type {any} */ stream = undefined) {
    if (key !== kAdopt) throw illegalConstructor();
    this.#stream = /** @type {WritableCore} */ (stream);
  }

  get signal() {
    return this.#stream.signal;
  }

  error(/** @type {unknown} */ error = undefined) {
    this.#stream.fail(error);
  }
}

defineInterface(WritableStream, (stream) => ({
  locked: stream.locked,
  state: streamOf(stream).state,
}));
defineInterface(WritableStreamDefaultWriter, (writer) => ({
  close: writer.closed,
  ready: writer.ready,
  desiredSize: writerOf(writer).stream?.desiredSize,
}));
defineInterface(WritableStreamDefaultController, () => ({}));

/**
 * Makes a stream for a sink of lib/, whose methods get the core in place of a controller.
 * @type {(sink: Sink, strategy?: Strategy) => WritableStream}
 */
export function createWritable(sink, strategy = toStrategy(undefined, 1)) {
  const core = new WritableCore(sink, strategy);
  core.start(core);
  return new WritableStream(kAdopt, core);
}
