// `pipeTo`. It moves chunks between the two cores directly, without a promise for each.

import { NO_CHUNK, ReaderCore } from './readable_core.js';
import { soon, wrongState } from './support.js';
import { WriterCore } from './writable_core.js';

/** @import { ReadableCore } from './readable_core.js' */
/** @import { WritableCore } from './writable_core.js' */
/** @typedef {{ preventAbort?: unknown, preventCancel?: unknown, preventClose?: unknown, signal?: any }} Options */
/** @typedef {{ action?: () => Promise<unknown>, failure?: { error: unknown } }} Ending */

class Pipe {
  /** @type {PromiseWithResolvers<void>} */
  result = Promise.withResolvers();
  #source;
  #sink;
  #options;
  #reader;
  #writer;
  #isReading = false;
  /** @type {unknown} */
  #arrived;
  /** The chunks that have been read and whose write has not ended. */
  #inTransit = 0;
  /** @type {Ending | null} */
  #ending = null;
  #isConcluding = false;

  /**
   * @param {ReadableCore} source
   * @param {WritableCore} sink
   * @param {Options} options
   */
  constructor(source, sink, options) {
    this.#source = source;
    this.#sink = sink;
    this.#options = options;
    this.#reader = new ReaderCore(source);
    this.#writer = new WriterCore(sink);
    source.disturbed = true;
    if (options.signal?.aborted) this.#onAbort();
    else options.signal?.addEventListener('abort', this.#onAbort);
    this.#writer.onChange = this.#pump;
    this.#reader.closed.promise.then(this.#pump, this.#pump);
    this.#writer.closed.promise.then(this.#pump, this.#pump);
    this.#noticeEnd();
    soon(this.#pump);
  }

  #onAbort = () => {
    const { preventAbort, preventCancel, signal } = this.#options;
    const [source, sink, error] = [this.#source, this.#sink, signal.reason];
    const action = () =>
      Promise.all([
        !preventAbort && sink.state === 'writable' && sink.abort(error),
        !preventCancel && source.state === 'readable' && source.cancel(error),
      ]);
    this.#end({ action, failure: { error } });
  };

  /** Starts to shut down if either stream is over. */
  #noticeEnd() {
    const [source, sink] = [this.#source, this.#sink];
    const { preventAbort, preventCancel, preventClose } = this.#options;
    /** @param {unknown} error */
    const cancelSource = (error) => {
      const action = preventCancel ? undefined : () => source.cancel(error);
      this.#end({ action, failure: { error } });
    };
    if (source.state === 'errored') {
      const { error } = source;
      this.#end({ action: preventAbort ? undefined : () => sink.abort(error), failure: { error } });
    } else if (sink.state === 'errored') cancelSource(sink.error);
    else if (source.state === 'closed') {
      this.#end({ action: preventClose ? undefined : () => this.#closeSink() });
    } else if (sink.isClosing || sink.state === 'closed') {
      cancelSource(wrongState('Destination WritableStream is closed'));
    }
  }

  #closeSink() {
    const sink = this.#sink;
    if (sink.state === 'errored') return Promise.reject(sink.error);
    return sink.isClosing || sink.state === 'closed' ? Promise.resolve() : sink.close();
  }

  #pump = () => {
    const source = this.#source;
    const sink = this.#sink;
    while (this.#ending === null) {
      if (source.state !== 'readable' || sink.state !== 'writable') return this.#noticeEnd();
      if (this.#isReading || sink.backpressure) return;
      // Taking may call the source, and through it this pipe.
      this.#isReading = true;
      this.#inTransit++;
      const chunk = source.feed.take();
      if (chunk === NO_CHUNK) {
        this.#inTransit--;
        return source.feed.wait(this);
      }
      this.#write(chunk);
    }
  };

  /** @param {unknown} chunk */
  #write(chunk) {
    this.#sink.write(chunk, this.#sink.measure(chunk), this);
    this.#isReading = false;
  }

  // The pipe is its own read request...

  /** @param {unknown} chunk */
  onChunk(chunk) {
    this.#inTransit++;
    this.#arrived = chunk;
    // `enqueue` must not call into the sink.
    soon(this.#writeArrived);
  }

  #writeArrived = () => {
    const chunk = this.#arrived;
    this.#arrived = undefined;
    if (this.#writer.stream !== null) this.#write(chunk);
    this.#pump();
  };

  onClose() {}

  onError() {}

  // ...and the receipt of its writes.

  resolve() {
    if (--this.#inTransit === 0 && this.#ending !== null) soon(this.#conclude);
  }

  reject() {
    this.resolve();
  }

  /** @param {Ending} ending */
  #end(ending) {
    if (this.#ending !== null) return;
    this.#ending = ending;
    soon(this.#conclude);
  }

  #conclude = () => {
    if (this.#inTransit > 0 || this.#isConcluding) return;
    this.#isConcluding = true;
    const { action, failure } = /** @type {Ending} */ (this.#ending);
    if (action === undefined) return this.#release(failure);
    action().then(
      () => this.#release(failure),
      (error) => this.#release({ error }),
    );
  };

  /** @param {Ending['failure']} failure */
  #release(failure) {
    this.#writer.release();
    this.#reader.release();
    this.#options.signal?.removeEventListener('abort', this.#onAbort);
    if (failure) this.result.reject(failure.error);
    else this.result.resolve();
  }
}

/** @type {(source: ReadableCore, sink: WritableCore, options: Options) => Promise<void>} */
export const pipe = (source, sink, options) => new Pipe(source, sink, options).result.promise;
