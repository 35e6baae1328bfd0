// The objects through which an underlying source feeds a ReadableStream.

import { illegalConstructor } from '../errors.js';
import { validateBuffer } from '../validators.js';
import { ByteFeed, Offer } from './byte_feed.js';
import { ValueFeed } from './readable_core.js';
import { coreOf, defineInterface, kAdopt, kCore, toUnsigned, wrongState } from './support.js';

/** @param {unknown} shell */
const valueFeed = (shell) => coreOf(shell, ValueFeed, 'ReadableStreamDefaultController');
/** @param {unknown} shell */
const byteFeed = (shell) => coreOf(shell, ByteFeed, 'ReadableByteStreamController');
/** @param {unknown} shell */
const offerOf = (shell) => coreOf(shell, Offer, 'ReadableStreamBYOBRequest');

/** @type {<T extends { isOpen: boolean }>(feed: T) => T} */
export function ifOpen(feed) {
  if (!feed.isOpen) throw wrongState('Controller is already closed');
  return feed;
}

export class ReadableStreamDefaultController {
  /** @type {unknown} */
  [kCore];

  constructor(/** @type {unknown} */ key = undefined, /** @type {unknown} */ core = undefined) {
    if (key !== kAdopt) throw illegalConstructor();
    this[kCore] = core;
  }

  get desiredSize() {
    return valueFeed(this).desiredSize;
  }

  close() {
    ifOpen(valueFeed(this)).close();
  }

  enqueue(/** @type {unknown} */ chunk = undefined) {
    ifOpen(valueFeed(this)).enqueue(chunk);
  }

  error(/** @type {unknown} */ error = undefined) {
    valueFeed(this).fail(error);
  }
}

/** @param {Offer} offer */
function feedOfOffer({ feed, view }) {
  if (feed === null) throw wrongState('This BYOB request has been invalidated');
  return { feed, view };
}

/** @param {ArrayBufferView | null} view */
function checkAttached(view) {
  if (/** @type {ArrayBuffer} */ (view?.buffer)?.detached) {
    throw wrongState('Viewed ArrayBuffer is detached');
  }
}

export class ReadableStreamBYOBRequest {
  /** @type {unknown} */
  [kCore];

  constructor(/** @type {unknown} */ key = undefined, /** @type {unknown} */ core = undefined) {
    if (key !== kAdopt) throw illegalConstructor();
    this[kCore] = core;
  }

  get view() {
    return offerOf(this).view;
  }

  /** @param {number} bytesWritten */
  respond(bytesWritten) {
    const { feed, view } = feedOfOffer(offerOf(this));
    checkAttached(view);
    feed.respond(toUnsigned(bytesWritten, 'bytesWritten'));
  }

  /** @param {ArrayBufferView} view */
  respondWithNewView(view) {
    const { feed } = feedOfOffer(offerOf(this));
    validateBuffer(view, 'view');
    checkAttached(view);
    feed.respondWithView(view);
  }
}

export class ReadableByteStreamController {
  /** @type {unknown} */
  [kCore];

  constructor(/** @type {unknown} */ key = undefined, /** @type {unknown} */ core = undefined) {
    if (key !== kAdopt) throw illegalConstructor();
    this[kCore] = core;
  }

  get byobRequest() {
    const { offer } = byteFeed(this);
    if (offer === null) return null;
    offer.shell ??= new ReadableStreamBYOBRequest(kAdopt, offer);
    return offer.shell;
  }

  get desiredSize() {
    return byteFeed(this).desiredSize;
  }

  close() {
    ifOpen(byteFeed(this)).close();
  }

  /** @param {ArrayBufferView} chunk */
  enqueue(chunk) {
    const feed = byteFeed(this);
    validateBuffer(chunk, 'buffer');
    if (chunk.byteLength === 0) throw wrongState('chunk ArrayBuffer is zero-length or detached');
    ifOpen(feed).enqueue(chunk);
  }

  error(/** @type {unknown} */ error = undefined) {
    byteFeed(this).fail(error);
  }
}

defineInterface(ReadableStreamDefaultController, () => ({}));
defineInterface(ReadableByteStreamController, () => ({}));
defineInterface(ReadableStreamBYOBRequest, ({ view }) => ({ view }));
