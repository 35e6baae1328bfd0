import { illegalConstructor, invalidArgValue } from '../errors.js';
import { kTransfer } from '../symbols.js';
import { createReadable } from './readable.js';
import { NO_CHUNK, PULLED } from './readable_core.js';
import {
  attempt,
  coreOf,
  defineInterface,
  dictionary,
  kAdopt,
  kCore,
  optionalFunction,
  soon,
  toStrategy,
  wrongState,
} from './support.js';
import defer * as transfer from './transfer.js';
import { createWritable } from './writable.js';
import { WILL_REPORT } from './writable_core.js';

/** @import { ValueFeed } from './readable_core.js' */
/** @import { Strategy } from './support.js' */
/** @typedef {{ owner: unknown, transform?: Function, flush?: Function, cancel?: Function }} Transformer */

class TransformCore {
  /** Whether writes have to wait until the readable side is pulled. */
  backpressure = true;
  /** @type {unknown} The chunk of a write that waits. */
  #held = NO_CHUNK;
  /** @type {Promise<void> | null} The flush or cancellation, whichever came first. */
  #ending = null;
  #transformer;
  controller = new TransformStreamDefaultController(kAdopt, this);

  /**
   * @param {Transformer} transformer
   * @param {Promise<unknown>} started
   * @param {Strategy} writableStrategy
   * @param {Strategy} readableStrategy
   */
  constructor(transformer, started, writableStrategy, readableStrategy) {
    this.#transformer = transformer;
    const start = () => started;
    const sink = {
      start,
      write: (/** @type {unknown} */ chunk) => this.#write(chunk),
      close: () => this.#once(() => this.#flush()),
      abort: (/** @type {unknown} */ reason) => this.#once(() => this.#abort(reason)),
    };
    const source = {
      start,
      pull: () => this.#unblock(),
      cancel: (/** @type {unknown} */ reason) => this.#once(() => this.#cancel(reason)),
    };
    this.writable = createWritable(sink, writableStrategy);
    this.readable = createReadable(source, readableStrategy);
    this.input = this.writable[kCore];
    this.output = /** @type {ValueFeed} */ (this.readable[kCore].feed);
  }

  #unblock() {
    if (this.#held !== NO_CHUNK && this.backpressure) soon(this.#resume);
    this.backpressure = false;
    return PULLED;
  }

  /** @param {unknown} chunk */
  #write(chunk) {
    if (!this.backpressure) return this.#transform(chunk);
    this.#held = chunk;
    return WILL_REPORT;
  }

  #resume = () => {
    const { input } = this;
    const chunk = this.#held;
    if (chunk === NO_CHUNK) return;
    this.#held = NO_CHUNK;
    const result =
      input.state === 'erroring' ? Promise.reject(input.error) : this.#transform(chunk);
    if (result === undefined) input.onWritten();
    else input.endWrite(result);
  };

  /** @param {unknown} chunk */
  #transform(chunk) {
    // The readable side was cancelled, and its reason is about to fail the writable one.
    if (this.#ending !== null) {
      return this.#ending.then(() => Promise.reject(this.input.error));
    }
    const { transform, owner } = this.#transformer;
    const result = attempt(transform ?? passThrough, owner, chunk, this.controller);
    return result === undefined
      ? undefined
      : Promise.resolve(result).then(undefined, this.#rethrow);
  }

  /** @param {unknown} error */
  #rethrow = (error) => {
    this.fail(error);
    throw error;
  };

  /** @param {() => Promise<void>} end */
  #once(end) {
    if (this.#ending !== null) return this.#ending;
    // The promise is in place before the transformer runs, because that may end the other side.
    /** @type {PromiseWithResolvers<void>} */
    const { promise, resolve, reject } = Promise.withResolvers();
    this.#ending = promise;
    end().then(resolve, reject);
    return promise;
  }

  /** @type {(method: Function | undefined, argument: unknown) => Promise<unknown>} */
  #call(method, argument) {
    return Promise.resolve(attempt(method, this.#transformer.owner, argument));
  }

  #throwIfOutputFailed() {
    if (this.output.stream.state === 'errored') throw this.output.stream.error;
  }

  async #flush() {
    await this.#call(this.#transformer.flush, this.controller).catch(this.output.fail);
    this.#throwIfOutputFailed();
    this.output.close();
  }

  /** @param {unknown} reason */
  async #abort(reason) {
    await this.#call(this.#transformer.cancel, reason).catch(this.output.fail);
    this.#throwIfOutputFailed();
    this.output.fail(reason);
  }

  /** @param {unknown} reason */
  async #cancel(reason) {
    await this.#call(this.#transformer.cancel, reason).then(undefined, this.#rethrow);
    if (this.input.state === 'errored') throw this.input.error;
    this.#failInput(reason);
  }

  /** @param {unknown} chunk */
  enqueue(chunk) {
    const { output } = this;
    if (!output.isOpen) throw wrongState('Unable to enqueue');
    try {
      output.enqueue(chunk);
    } catch (error) {
      this.#failInput(error);
      throw output.stream.error;
    }
    if (!output.wantsMore) this.backpressure = true;
  }

  /** @param {unknown} error */
  fail(error) {
    this.output.fail(error);
    this.#failInput(error);
  }

  terminate() {
    this.output.close();
    this.#failInput(wrongState('TransformStream has been terminated'));
  }

  /** @param {unknown} error */
  #failInput(error) {
    this.input.fail(error);
    this.#unblock();
  }
}

/** @type {(chunk: unknown, controller: TransformStreamDefaultController) => void} */
const passThrough = (chunk, controller) => controller.enqueue(chunk);

/** @param {unknown} shell */
const controlled = (shell) => coreOf(shell, TransformCore, 'TransformStreamDefaultController');

export class TransformStreamDefaultController {
  /** @type {unknown} */
  [kCore];

  constructor(/** @type {unknown} */ key = undefined, /** @type {unknown} */ core = undefined) {
    if (key !== kAdopt) throw illegalConstructor();
    this[kCore] = core;
  }

  get desiredSize() {
    return controlled(this).output.desiredSize;
  }

  enqueue(/** @type {unknown} */ chunk = undefined) {
    controlled(this).enqueue(chunk);
  }

  error(/** @type {unknown} */ reason = undefined) {
    controlled(this).fail(reason);
  }

  terminate() {
    controlled(this).terminate();
  }
}

/** The two sides of a TransformStream. After a transfer it has nothing else. */
class Sides {
  /** @param {{ readable: any, writable: any, backpressure?: boolean }} pair */
  constructor(pair) {
    this.pair = pair;
  }
}

/** @param {unknown} shell */
const pairOf = (shell) => coreOf(shell, Sides, 'TransformStream').pair;

export class TransformStream {
  /** @type {Sides} */
  [kCore];

  constructor(
    /** @type {any} */ transformer = undefined,
    /** @type {any} */ writableStrategy = undefined,
    /** @type {any} */ readableStrategy = undefined,
  ) {
    this[kCore] = new Sides(writableStrategy);
    if (transformer === kAdopt) return;
    const given = dictionary(transformer, 'transformer');
    const { cancel, flush, readableType, start, transform, writableType } = given;
    for (const [name, type] of Object.entries({ readableType, writableType })) {
      if (type !== undefined) {
        throw invalidArgValue(`transformer.${name}`, type, undefined, RangeError);
      }
    }
    const methods = {
      owner: transformer,
      cancel: optionalFunction(cancel, 'transformer.cancel'),
      flush: optionalFunction(flush, 'transformer.flush'),
      transform: optionalFunction(transform, 'transformer.transform'),
    };
    optionalFunction(start, 'transformer.start');
    const started = Promise.withResolvers();
    const core = new TransformCore(
      methods,
      started.promise,
      toStrategy(writableStrategy, 1, 'writableStrategy'),
      toStrategy(readableStrategy, 0, 'readableStrategy'),
    );
    this[kCore].pair = core;
    started.resolve(start?.call(transformer, core.controller));
  }

  get readable() {
    return pairOf(this).readable;
  }

  get writable() {
    return pairOf(this).writable;
  }

  [kTransfer]() {
    return transfer.packTransform(this);
  }
}

defineInterface(TransformStream, (stream) => {
  const { readable, writable, backpressure } = pairOf(stream);
  return { readable, writable, backpressure };
});
defineInterface(TransformStreamDefaultController, () => ({}));
