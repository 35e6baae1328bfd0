import { codedError, invalidArgType, invalidReturnValue, missingArgs } from '../errors.js';
import defer * as events from '../events/globals.js';
import { nextTick } from '../loop/ticks.js';
import { kCustomPromisify } from '../symbols.js';
import { validateAbortSignal, validateFunction } from '../validators.js';
import defer * as adapting from './duplex_from.js';
import { abortedBy, combineErrors, prematureClose, streamDestroyed } from './errors.js';
import { finished } from './finished.js';
import defer * as iteration from './iterator.js';
import { destroyAny } from './lifecycle.js';
import * as status from './status.js';
import { PassThrough } from './transform.js';

/** @typedef {(error?: any, value?: unknown) => void} Callback */
/** @typedef {{ signal?: any, end?: boolean }} Options */

const PRODUCERS = ['Readable', 'Iterable', 'AsyncIterable', 'ReadableStream', 'TransformStream'];

/** @param {any} error */
const isPremature = (error) => error?.code === 'ERR_STREAM_PREMATURE_CLOSE';

/** @type {(source: any) => AsyncIterable<unknown>} */
function chunksOf(source) {
  if (status.isWebTransform(source)) return source.readable;
  if (status.isIterable(source)) return source;
  if (status.hasReadableSide(source)) return iteration.iterate(source, true);
  throw invalidArgType('val', PRODUCERS, source);
}

/** @type {(chunks: AsyncIterable<unknown>, destination: any, end: boolean) => Promise<void>} */
async function copyToNode(chunks, destination, end) {
  /** @type {unknown} */
  let failure;
  let wake = () => {};
  const onDrain = () => wake();
  const progress = async () => {
    if (!failure) await new Promise((resolve) => (wake = () => resolve(undefined)));
    if (failure) throw failure;
  };
  destination.on('drain', onDrain);
  const stopWatching = finished(destination, { readable: false }, (error) => {
    failure = error;
    wake();
  });
  try {
    if (destination.writableNeedDrain) await progress();
    for await (const chunk of chunks) {
      if (!destination.write(chunk)) await progress();
    }
    if (!end) return;
    destination.end();
    await progress();
  } catch (error) {
    throw combineErrors(failure, error);
  } finally {
    stopWatching();
    destination.off('drain', onDrain);
  }
}

/** @type {(chunks: AsyncIterable<unknown>, destination: any, end: boolean) => Promise<void>} */
async function copyToWeb(chunks, destination, end) {
  const writer = destination.getWriter();
  try {
    for await (const chunk of chunks) {
      await writer.ready;
      // A failed write shows in `ready`.
      writer.write(chunk).catch(() => {});
    }
    await writer.ready;
    if (end) await writer.close();
  } catch (error) {
    await writer.abort(error);
    throw error;
  }
}

/** Joins stages, tears all of them down if one fails, and calls back when all is over. */
class Pipeline {
  /** The watches and copies that have not ended. */
  #pending = 0;
  /** @type {any} */
  #error;
  /** @type {unknown} */
  #value;
  /** @type {Callback[]} */
  #teardowns = [];
  /** @type {(() => void)[]} They free a last stream that the caller goes on reading. */
  #releases = [];
  /** @type {any} */
  #controller;
  /** @type {Callback | null} */
  #callback;
  #signal;

  /**
   * @param {Callback} callback
   * @param {any} signal
   */
  constructor(callback, signal) {
    this.#callback = callback;
    this.#signal = signal;
    if (signal?.aborted) nextTick(this.#onAbort);
    else signal?.addEventListener('abort', this.#onAbort);
  }

  #onAbort = () => this.#fail(abortedBy(this.#signal));

  /** @param {any} error */
  #fail(error) {
    // Those two kinds are what one failure causes in the other stages.
    const current = this.#error;
    if (
      !current ||
      isPremature(current) ||
      (current.name === 'AbortError' && !isPremature(error))
    ) {
      this.#error = error;
    }
    this.#tearDown();
  }

  #tearDown() {
    for (const teardown of this.#teardowns.splice(0)) teardown(this.#error);
    this.#signal?.removeEventListener('abort', this.#onAbort);
    this.#controller?.abort();
  }

  /** @returns {Callback} To be called when the job is over. */
  #addJob() {
    this.#pending++;
    return (error) => {
      this.#pending--;
      if (error) this.#fail(error);
      if (this.#pending > 0 || this.#callback === null) return;
      this.#tearDown();
      if (!this.#error) for (const release of this.#releases) release();
      nextTick(this.#callback, this.#error, this.#value);
      this.#callback = null;
    };
  }

  /** @type {(stream: any, sides: { readable: boolean, writable: boolean }) => () => void} */
  #destroyUnlessDone(stream, sides) {
    let isDone = false;
    this.#teardowns.push((error) => {
      if (!isDone) destroyAny(stream, error || streamDestroyed('pipe'));
    });
    return finished(stream, sides, (error) => {
      isDone = !error;
    });
  }

  /** @type {(stream: any, isFirst: boolean, isLast: boolean, end: boolean) => void} */
  #supervise(stream, isFirst, isLast, end) {
    /** @param {any} error */
    const onError = (error) => {
      if (error && error.name !== 'AbortError' && !isPremature(error)) this.#fail(error);
    };
    const sides = { readable: !isLast, writable: !isFirst };
    const stopWatching = end ? this.#destroyUnlessDone(stream, sides) : undefined;
    stream.on('error', onError);
    if (!isLast || !status.isReadable(stream)) return;
    this.#releases.push(() => {
      stopWatching?.();
      stream.removeListener('error', onError);
    });
  }

  /** @type {(source: any, destination: any, isLast: boolean, end: boolean) => void} */
  #pipe(source, destination, isLast, end) {
    const onRead = this.#addJob();
    const onWritten = this.#addJob();
    let isEnded = false;
    destination.on('close', () => {
      if (!isEnded && end) this.#fail(prematureClose());
    });
    source.pipe(destination, { end: false });
    const endDestination = () => {
      isEnded = true;
      destination.end();
    };
    if (end && status.hasEnded(source)) nextTick(endDestination);
    else if (end) source.once('end', endDestination);

    finished(source, { readable: true, writable: false }, (error) => {
      const state = source._readableState;
      // A source may close as soon as it has pushed its end. What it still holds is not lost.
      if (isPremature(error) && state?.ended && !state.errored && !state.errorEmitted) {
        source.once('end', onRead).once('error', onRead);
      } else onRead(error);
    });
    if (!end) onWritten();
    const onOver = end ? onWritten : (/** @type {unknown} */ error) => error && this.#fail(error);
    const stopWatching = finished(destination, { readable: false, writable: true }, onOver);
    if (isLast && (!end || status.isReadable(destination))) this.#releases.push(stopWatching);
  }

  /** @param {Promise<void>} copy */
  #await(copy) {
    const done = this.#addJob();
    copy.then(() => done(), done);
  }

  #callOptions() {
    this.#controller ??= new events.AbortController();
    return { signal: this.#controller.signal };
  }

  /** @param {any} stage */
  #open(stage) {
    if (typeof stage !== 'function') {
      const isReady =
        status.isIterable(stage) || status.hasReadableSide(stage) || status.isWebTransform(stage);
      return isReady ? stage : adapting.toDuplex(stage, 'body');
    }
    const source = stage(this.#callOptions());
    if (status.isIterable(source)) return source;
    throw invalidReturnValue('Iterable, AsyncIterable or Stream', 'source', source);
  }

  /**
   * Wraps what a last function returned in a stream, so that a pipeline always ends in one.
   * @type {(result: any, end: boolean) => any}
   */
  #collect(result, end) {
    const output = new PassThrough({ objectMode: true });
    const then = result?.then;
    if (typeof then === 'function') {
      const done = this.#addJob();
      /** @param {unknown} value */
      const onValue = (value) => {
        this.#value = value;
        if (value != null) output.write(value);
        if (end) finished(output.end(), { readable: false }, done);
        else done();
      };
      then.call(result, onValue, (/** @type {unknown} */ error) => {
        output.destroy(error);
        done(error);
      });
    } else if (status.isAsyncIterable(result) || status.isWebTransform(result)) {
      this.#await(copyToNode(chunksOf(result), output, end));
    } else throw invalidReturnValue('AsyncIterable or Promise', 'destination', result);
    if (end)
      this.#releases.push(this.#destroyUnlessDone(output, { readable: false, writable: true }));
    else output.on('error', () => {});
    return output;
  }

  /** @type {(source: any, stage: any, index: number, isLast: boolean, end: boolean) => any} */
  #connect(source, stage, index, isLast, end) {
    if (typeof stage === 'function') {
      const result = stage(chunksOf(source), this.#callOptions());
      if (isLast) return this.#collect(result, end);
      if (status.isAsyncIterable(result)) return result;
      throw invalidReturnValue('AsyncIterable', `transform[${index - 1}]`, result);
    }
    if (status.isNodeStream(stage)) {
      if (status.hasReadableSide(source)) this.#pipe(source, stage, isLast, end && !stage._isStdio);
      else this.#await(copyToNode(chunksOf(source), stage, end && !stage._isStdio));
    } else if (status.isWebStream(stage)) {
      const writable = status.isWebTransform(stage) ? stage.writable : stage;
      this.#await(copyToWeb(chunksOf(source), writable, end));
    } else return this.#add(source, adapting.toDuplex(stage, 'body'), index, isLast, end);
    return stage;
  }

  /** @type {(source: any, stage: any, index: number, isLast: boolean, end: boolean) => any} */
  #add(source, stage, index, isLast, end) {
    if (status.isNodeStream(stage)) {
      if (index > 0 && (stage.closed || stage.destroyed)) {
        const message = 'Cannot pipe to a closed or destroyed stream';
        throw codedError(Error, 'ERR_STREAM_UNABLE_TO_PIPE', message);
      }
      this.#supervise(stage, index === 0, isLast, end);
    }
    return index === 0 ? this.#open(stage) : this.#connect(source, stage, index, isLast, end);
  }

  /** @type {(stages: any[], endsLast: boolean) => any} */
  run(stages, endsLast) {
    return stages.reduce((source, stage, index) => {
      const isLast = index === stages.length - 1;
      return this.#add(source, stage, index, isLast, endsLast || !isLast);
    }, undefined);
  }
}

/** @type {(stages: any[], callback: Callback, options?: Options) => any} */
function runPipeline(stages, callback, options) {
  const list = stages.length === 1 && Array.isArray(stages[0]) ? stages[0] : stages;
  if (list.length < 2) throw missingArgs('streams');
  validateAbortSignal(options?.signal, 'options.signal');
  return new Pipeline(callback, options?.signal).run(list, options?.end !== false);
}

/**
 * @param {...any} stages Streams, iterables or functions, and then a callback.
 * @returns {any} The last stream.
 */
export function pipeline(...stages) {
  const callback = stages.pop();
  validateFunction(callback, 'streams[stream.length - 1]');
  return runPipeline(stages, callback);
}

/** @param {...any} stages Streams, iterables or functions, and then perhaps options. */
export function pipelinePromise(...stages) {
  return new Promise((resolve, reject) => {
    const last = stages.at(-1);
    const isStage =
      status.isNodeStream(last) || status.isIterable(last) || status.isWebStream(last);
    const options =
      typeof last === 'object' && last !== null && !isStage ? stages.pop() : undefined;
    runPipeline(stages, (error, value) => (error ? reject(error) : resolve(value)), options);
  });
}
Object.defineProperty(pipelinePromise, 'name', { value: 'pipeline' });
Object.defineProperty(pipeline, kCustomPromisify, { value: pipelinePromise, enumerable: true });
