// `watch` of node:fs/promises.

import { codedError } from '../errors.js';
import { process } from '../process/object.js';
import { validateInteger, validateObject, validateOneOf } from '../validators.js';
import { toBoolean, toOptions, toPath } from './arguments.js';
import { throwIfAborted } from './forms.js';
import { watch } from './watch.js';

/** @type {(path: unknown, options: unknown) => AsyncGenerator<{ eventType: string, filename: unknown }>} */
export async function* iterate(path, options = {}) {
  toPath(path, 'filename');
  validateObject(options, 'options');
  const {
    persistent,
    recursive,
    maxQueue = 2048,
    overflow = 'ignore',
    signal,
  } = toOptions(options);
  toBoolean(persistent, 'options.persistent');
  toBoolean(recursive, 'options.recursive');
  validateInteger(maxQueue, 'options.maxQueue');
  validateOneOf(overflow, 'options.overflow', ['ignore', 'error']);
  throwIfAborted(signal);

  /** @type {any[]} Events, and perhaps an error. */
  const queue = [];
  let wake = () => {};
  let isClosed = false;
  /** @param {unknown} item */
  const add = (item) => {
    queue.push(item);
    wake();
  };
  /** @type {(eventType: string, filename: unknown) => void} */
  const onChange = (eventType, filename) => {
    if (queue.length < maxQueue) return add({ __proto__: null, eventType, filename });
    if (overflow === 'ignore') return process.emitWarning('fs.watch maxQueue exceeded');
    queue.length = 0;
    add(
      codedError(
        Error,
        'ERR_FS_WATCH_QUEUE_OVERFLOW',
        `fs.watch() queued more than ${maxQueue} events`,
      ),
    );
  };

  const watcher = watch(path, options, onChange);
  watcher.on('error', add).on('close', () => {
    isClosed = true;
    wake();
  });
  try {
    while (!isClosed && !signal?.aborted) {
      const item = queue.shift();
      if (item instanceof Error) throw item;
      if (item !== undefined) yield item;
      else
        await new Promise((resolve) => {
          wake = () => resolve(undefined);
        });
    }
    throwIfAborted(signal);
  } finally {
    watcher.close();
  }
}
