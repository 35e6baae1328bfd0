import { ByteFeed } from './byte_feed.js';
import { createByteReadable, createReadable } from './readable.js';
import { ReaderCore } from './readable_core.js';
import { kCore, soon } from './support.js';

/** @import { ReadableCore } from './readable_core.js' */

/**
 * Splits a stream in two. The branches of a byte stream each get their own copy of the bytes.
 * @param {ReadableCore} stream
 */
export function tee(stream) {
  const isBytes = stream.feed instanceof ByteFeed;
  const reader = new ReaderCore(stream);
  /** @type {PromiseWithResolvers<unknown>} */
  const over = Promise.withResolvers();
  /** @type {unknown[]} */
  const reasons = [];
  let cancelled = 0;
  let isReading = false;
  let readsAgain = false;

  const request = {
    /** @param {any} chunk */
    onChunk(chunk) {
      // An error of the stream takes a promise job to reach the branches, and must not be overtaken.
      soon(() => {
        readsAgain = false;
        const copy = isBytes && feeds.every((feed) => feed.isOpen) ? chunk.slice() : chunk;
        feeds[0].enqueue(chunk);
        feeds[1].enqueue(copy);
        isReading = false;
        if (readsAgain) pull();
      });
    },
    onClose() {
      isReading = false;
      for (const feed of feeds) feed.end();
      if (cancelled < 2) over.resolve(undefined);
    },
    onError() {
      isReading = false;
    },
  };

  function pull() {
    readsAgain = isReading;
    if (isReading) return;
    isReading = true;
    stream.read(request);
  }

  const branches = [0, 1].map((index) => {
    /** @param {unknown} reason */
    const cancel = (reason) => {
      reasons[index] = reason;
      if (++cancelled === 2) over.resolve(stream.cancel(reasons));
      return over.promise;
    };
    return (isBytes ? createByteReadable : createReadable)({ pull, cancel });
  });
  /** @type {any[]} */
  const feeds = branches.map((branch) => branch[kCore].feed);

  reader.closed.promise.catch((error) => {
    for (const feed of feeds) feed.fail(error);
    if (cancelled < 2) over.resolve(undefined);
  });
  return branches;
}
