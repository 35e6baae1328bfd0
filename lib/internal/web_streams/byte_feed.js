// The source of a byte stream, which can fill a buffer that the reader brings.

import { invalidArgValue } from '../errors.js';
import { Queue } from '../queue.js';
import { Feed, NO_CHUNK } from './readable_core.js';
import { wrongState } from './support.js';

/** @import { ReadableCore, ReadRequest, Source } from './readable_core.js' */
/** @typedef {{ buffer: ArrayBuffer, offset: number, length: number }} Span */

const typedArrayName = /** @type {(this: unknown) => string | undefined} */ (
  Object.getOwnPropertyDescriptor(Object.getPrototypeOf(Int8Array.prototype), Symbol.toStringTag)
    ?.get
);

/**
 * Takes the memory of a view from its owner.
 * @param {ArrayBufferView} view
 * @returns {Span}
 */
function seize({ buffer, byteOffset: offset, byteLength: length }) {
  if (!Reflect.has(buffer, 'detached')) {
    throw invalidArgValue('view', buffer, 'must not be backed by a SharedArrayBuffer');
  }
  return { buffer: /** @type {ArrayBuffer} */ (buffer).transferToFixedLength(), offset, length };
}

/** @param {Span} span */
const bytesOf = ({ buffer, offset, length }) => new Uint8Array(buffer, offset, length);

/** A buffer that a read wants filled. */
class Target {
  filled = 0;
  /** Whether its reader has been released. What is written to it then goes to the queue. */
  isOrphan = false;

  /**
   * @param {Span} span
   * @param {any} View
   * @param {number} minimum In elements.
   */
  constructor(span, View, minimum) {
    this.span = span;
    this.View = View;
    /** @type {number} */
    this.elementSize = View.BYTES_PER_ELEMENT ?? 1;
    this.minimum = minimum * this.elementSize;
    this.bufferLength = span.buffer.byteLength;
  }

  get room() {
    const { buffer, offset, length } = this.span;
    return new Uint8Array(buffer, offset + this.filled, length - this.filled);
  }

  /** Detaches the views that the source holds. */
  reclaim() {
    this.span.buffer = this.span.buffer.transferToFixedLength();
  }

  /** @param {number} count Copies that many bytes from the end of what is filled. */
  copyTail(count) {
    const end = this.span.offset + this.filled;
    return { buffer: this.span.buffer.slice(end - count, end), offset: 0, length: count };
  }

  toView() {
    return new this.View(this.span.buffer, this.span.offset, this.filled / this.elementSize);
  }
}

/** The core of a `byobRequest`. */
export class Offer {
  /** @type {unknown} */
  shell = undefined;

  /**
   * @param {ByteFeed} feed
   * @param {Uint8Array} view
   */
  constructor(feed, view) {
    /** @type {ByteFeed | null} */
    this.feed = feed;
    /** @type {Uint8Array | null} */
    this.view = view;
  }
}

export class ByteFeed extends Feed {
  /** @type {Queue<Span>} */
  #spans = new Queue();
  #total = 0;
  /** @type {Queue<Target>} */
  #targets = new Queue();
  /** @type {Offer | null} */
  #offer = null;
  #autoAllocate;

  /**
   * @param {ReadableCore} stream
   * @param {Source} source
   * @param {number} highWaterMark
   * @param {number} [autoAllocate] The size of the buffer that a default read offers.
   */
  constructor(stream, source, highWaterMark, autoAllocate) {
    super(stream, source, highWaterMark);
    this.#autoAllocate = autoAllocate;
  }

  get queued() {
    return this.#total;
  }

  get isEmpty() {
    return this.#total === 0;
  }

  get hasTargets() {
    return this.#targets.length > 0;
  }

  get offer() {
    if (this.#offer === null && this.hasTargets) {
      this.#offer = new Offer(this, this.#targets.peek().room);
    }
    return this.#offer;
  }

  #withdrawOffer() {
    if (this.#offer !== null) this.#offer.feed = this.#offer.view = null;
    this.#offer = null;
  }

  /** @param {Span} span */
  #store(span) {
    if (span.length === 0) return;
    this.#spans.push(span);
    this.#total += span.length;
  }

  take() {
    if (this.isEmpty) return NO_CHUNK;
    const span = this.#spans.shift();
    this.#total -= span.length;
    this.afterTake();
    return bytesOf(span);
  }

  /** @param {ReadRequest} request */
  wait(request) {
    const length = this.#autoAllocate;
    if (length !== undefined) {
      try {
        const span = { buffer: new ArrayBuffer(length), offset: 0, length };
        this.#targets.push(new Target(span, Uint8Array, 1));
      } catch (error) {
        return request.onError(error);
      }
    }
    super.wait(request);
  }

  /** @type {(view: ArrayBufferView, minimum: number, request: ReadRequest) => void} */
  readInto(view, minimum, request) {
    const { stream } = this;
    stream.disturbed = true;
    if (stream.state === 'errored') return request.onError(stream.error);
    const View = Reflect.get(globalThis, typedArrayName.call(view) ?? 'DataView');
    const target = new Target(seize(view), View, minimum);

    if (!this.hasTargets) {
      if (stream.state === 'closed') return request.onClose(target.toView());
      if (this.#fill(target)) {
        this.afterTake();
        return request.onChunk(target.toView());
      }
      if (this.closeRequested) {
        const error = wrongState('Partial read');
        this.fail(error);
        return request.onError(error);
      }
    }
    this.#targets.push(target);
    stream.requests.push(request);
    if (this.#targets.length === 1) this.pullIfNeeded();
  }

  /**
   * Moves queued bytes into `target`, and tells whether that satisfies it.
   * @param {Target} target
   */
  #fill(target) {
    const reachable = Math.min(target.span.length, target.filled + this.#total);
    const aligned = reachable - (reachable % target.elementSize);
    const isSatisfied = aligned >= target.minimum;
    const goal = isSatisfied ? aligned : reachable;
    while (target.filled < goal) {
      const span = this.#spans.peek();
      const count = Math.min(goal - target.filled, span.length);
      target.room.set(new Uint8Array(span.buffer, span.offset, count));
      target.filled += count;
      span.offset += count;
      span.length -= count;
      this.#total -= count;
      if (span.length === 0) this.#spans.shift();
    }
    return isSatisfied;
  }

  /**
   * Answers the reads that the queue can satisfy. Their callbacks run once the state is settled.
   * @param {Target[]} [ready]
   */
  #serveTargets(ready = []) {
    while (this.hasTargets && !this.isEmpty && this.#fill(this.#targets.peek())) {
      ready.push(this.#targets.shift());
    }
    for (const target of ready) this.#deliver(target);
  }

  /** @param {Target} target */
  #deliver(target) {
    const { requests, state } = this.stream;
    if (requests.length === 0) return;
    if (state === 'closed') requests.shift().onClose(target.toView());
    else requests.shift().onChunk(target.toView());
  }

  #salvageOrphan() {
    const orphan = this.#targets.shift();
    this.#store(orphan.copyTail(orphan.filled));
  }

  /** @param {ArrayBufferView} chunk */
  enqueue(chunk) {
    if (!this.isOpen) return;
    const span = seize(chunk);
    if (this.hasTargets) {
      const first = this.#targets.peek();
      if (first.span.buffer.detached) throw wrongState('Destination ArrayBuffer is detached');
      this.#withdrawOffer();
      first.reclaim();
      if (first.isOrphan) this.#salvageOrphan();
    }
    this.#store(span);
    this.#serveReads();
    this.pullIfNeeded();
  }

  #serveReads() {
    const { reader, requests } = this.stream;
    if (reader?.isByob) return this.#serveTargets();
    while (requests.length > 0 && !this.isEmpty) {
      if (this.hasTargets) this.#targets.shift();
      const span = this.#spans.shift();
      this.#total -= span.length;
      requests.shift().onChunk(bytesOf(span));
    }
  }

  /** @param {number} count The bytes that the source has written to the offered view. */
  respond(count) {
    const first = this.#targets.peek();
    this.#checkResponse(first, count);
    first.reclaim();
    this.#commit(first, count);
  }

  /** @param {ArrayBufferView} view */
  respondWithView(view) {
    const first = this.#targets.peek();
    const count = view.byteLength;
    this.#checkResponse(first, count);
    const isInPlace = view.byteOffset === first.span.offset + first.filled;
    if (!isInPlace || view.buffer.byteLength !== first.bufferLength) {
      throw invalidArgValue('view', view, undefined, RangeError);
    }
    first.span.buffer = seize(view).buffer;
    this.#commit(first, count);
  }

  /** @type {(target: Target, count: number) => void} */
  #checkResponse(target, count) {
    if (this.stream.state === 'closed' ? count !== 0 : count === 0) {
      throw invalidArgValue('bytesWritten', count);
    }
    if (target.filled + count > target.span.length) {
      throw invalidArgValue('bytesWritten', count, undefined, RangeError);
    }
  }

  /** @type {(first: Target, count: number) => void} */
  #commit(first, count) {
    this.#withdrawOffer();
    first.filled += count;
    if (this.stream.state === 'closed') {
      const ready = this.#targets.takeAll().filter((target) => !target.isOrphan);
      for (const target of ready) this.#deliver(target);
    } else if (first.isOrphan) {
      this.#salvageOrphan();
      this.#serveReads();
    } else if (first.filled >= first.minimum) {
      this.#targets.shift();
      const excess = first.filled % first.elementSize;
      if (excess > 0) this.#store(first.copyTail(excess));
      first.filled -= excess;
      this.#serveTargets([first]);
    }
    this.pullIfNeeded();
  }

  close() {
    const first = this.isOpen && this.isEmpty && this.hasTargets ? this.#targets.peek() : null;
    if (first !== null && first.filled % first.elementSize !== 0) {
      const error = wrongState('Partial read');
      this.fail(error);
      throw error;
    }
    super.close();
  }

  end() {
    try {
      this.close();
    } catch {
      // A read had got half an element, and has been told so.
    }
    if (this.stream.state === 'closed' && this.hasTargets) this.respond(0);
  }

  discard() {
    this.#withdrawOffer();
    this.#targets.clear();
    this.#spans.clear();
    this.#total = 0;
  }

  onRelease() {
    if (!this.hasTargets) return;
    const [first] = this.#targets.takeAll();
    first.isOrphan = true;
    this.#targets.push(first);
  }
}
