// `navigator.locks`

import { channel } from '../diagnostics/channel.js';
import { illegalConstructor, invalidArgValue } from '../errors.js';
import { addAbortListener } from '../events/abort_listener.js';
import defer * as exceptions from '../events/dom_exception.js';
import { validateAbortSignal, validateFunction, validateObject } from '../validators.js';
import { defineInterface } from '../web_interface.js';
import { connect, setWaiting } from './line.js';

/** @import { Answer, Wish } from './table.js' */

const kCreate = Symbol('create');

const [started, granted, missed, ended] = ['start', 'grant', 'miss', 'end'].map((step) =>
  channel(`locks.request.${step}`),
);

/** @type {Map<number, (answer: Answer) => void>} For the questions without an answer yet. */
const unanswered = new Map();
/** @type {Map<number, () => void>} */
const theftListeners = new Map();
let lastId = 0;

const send = connect((id, answer) => {
  if (answer === 'stolen') return theftListeners.get(id)?.();
  unanswered.get(id)?.(answer);
  stopWaitingFor(id);
});

/** @param {number} id */
function stopWaitingFor(id) {
  unanswered.delete(id);
  setWaiting(unanswered.size > 0);
}

/** @type {(question: import('./table.js').Question) => Promise<Answer>} */
function ask(question) {
  return new Promise((resolve) => {
    unanswered.set(question[1], resolve);
    setWaiting(true);
    send(question);
  });
}

/** @type {(name: string, options: Record<string, unknown>) => Wish} */
function readWish(name, { mode = 'exclusive', ifAvailable, steal, signal }) {
  if (mode !== 'exclusive' && mode !== 'shared') {
    throw invalidArgValue('options.mode', mode, "must be 'exclusive' or 'shared'");
  }
  /** @param {string} message */
  const unsupported = (message) => new exceptions.DOMException(message, 'NotSupportedError');
  if (name.startsWith('-')) throw unsupported("A lock's name cannot start with a hyphen");
  if (steal && ifAvailable) throw unsupported('steal cannot be used with ifAvailable');
  if (steal && mode === 'shared') throw unsupported('Only an exclusive request can steal');
  if (signal && (steal || ifAvailable)) {
    throw unsupported('signal cannot be used with steal or ifAvailable');
  }
  return { name, mode, ifAvailable: Boolean(ifAvailable), steal: Boolean(steal) };
}

/** @type {(wish: Wish, signal: any, callback: Function) => Promise<unknown>} */
async function runWithLock(wish, signal, callback) {
  const { name, mode } = wish;
  const id = ++lastId;
  const { promise: lost, reject } = Promise.withResolvers();
  theftListeners.set(id, () =>
    reject(new exceptions.DOMException('The operation was aborted', 'AbortError')),
  );
  const watch = signal && addAbortListener(signal, () => reject(signal.reason));
  try {
    const answer = await Promise.race([ask(['request', id, wish]), lost]);
    signal?.throwIfAborted();
    watch?.[Symbol.dispose]();
    (answer === 'granted' ? granted : missed).publish({ name, mode });
    const outcome = callback(answer === 'granted' ? new Lock(kCreate, wish) : null);
    return await Promise.race([lost, outcome]);
  } finally {
    theftListeners.delete(id);
    stopWaitingFor(id);
    send(['release', id]);
  }
}

class Lock {
  #wish;

  /**
   * @param {symbol} key
   * @param {Wish} wish
   */
  constructor(key, wish) {
    if (key !== kCreate) throw illegalConstructor();
    this.#wish = wish;
  }

  get name() {
    return this.#wish.name;
  }

  get mode() {
    return this.#wish.mode;
  }
}
defineInterface(Lock);

class LockManager {
  /** @param {symbol} key */
  constructor(key) {
    if (key !== kCreate) throw illegalConstructor();
  }

  /** @type {(name: unknown, options: any, callback?: any) => Promise<unknown>} */
  async request(name, options, callback = undefined) {
    if (callback === undefined) [options, callback] = [undefined, options];
    validateFunction(callback, 'callback');
    options ??= {};
    validateObject(options, 'options');
    validateAbortSignal(options.signal, 'options.signal');
    const wish = readWish(`${name}`, options);
    options.signal?.throwIfAborted();

    started.publish({ name: wish.name, mode: wish.mode });
    let error;
    try {
      return await runWithLock(wish, options.signal, callback);
    } catch (thrown) {
      error = thrown;
      throw thrown;
    } finally {
      ended.publish({ ...wish, error });
    }
  }

  query() {
    return ask(['query', ++lastId]);
  }
}
defineInterface(LockManager);

export const locks = new LockManager(kCreate);
