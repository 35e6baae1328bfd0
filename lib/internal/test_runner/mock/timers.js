// `mock.timers`: timers and `Date` on a clock that moves only when the test moves it.

import timerFunctions from '../../../timers.js';
import timerPromises from '../../../timers/promises.js';
import { AbortError, invalidArgValue, invalidState } from '../../errors.js';
import { AbortController, AbortSignal, timeoutReason } from '../../events/abort.js';
import { addAbortListener } from '../../events/abort_listener.js';
import { on } from '../../events/awaiting.js';
import { EventEmitter } from '../../events/emitter.js';
import { TIMEOUT_MAX } from '../../loop/timers.js';
import { kCustomPromisify } from '../../symbols.js';
import { isDate } from '../../util/types.js';
import {
  validateAbortSignal,
  validateNumber,
  validateStringArray,
  validateUint32,
} from '../../validators.js';

const APIS = [
  'setTimeout',
  'setInterval',
  'setImmediate',
  'Date',
  'scheduler.wait',
  'AbortSignal.timeout',
];

/** An immediate is a timer that is due before any other. */
const IMMEDIATELY = -1;

class Timeout {
  #schedule;
  #hasRef = true;
  dueAt = 0;

  /**
   * @param {Schedule} schedule
   * @param {() => void} callback
   * @param {number} delay
   * @param {boolean} repeats
   */
  constructor(schedule, callback, delay, repeats) {
    this.#schedule = schedule;
    this.id = ++schedule.lastId;
    this.callback = callback;
    this.delay = delay;
    this.repeats = repeats;
  }

  hasRef() {
    return this.#hasRef;
  }

  ref() {
    this.#hasRef = true;
    return this;
  }

  unref() {
    this.#hasRef = false;
    return this;
  }

  refresh() {
    this.dueAt = this.#schedule.now + this.delay;
    this.#schedule.pending.set(this.id, this);
    return this;
  }

  close() {
    this.#schedule.pending.delete(this.id);
    return this;
  }

  [Symbol.dispose]() {
    this.close();
  }

  [Symbol.toPrimitive]() {
    return this.id;
  }
}

class Schedule {
  /** @type {Map<number, Timeout>} */
  pending = new Map();
  lastId = 0;
  now = 0;

  /** @type {(callback: () => void, delay: unknown, repeats?: boolean) => Timeout} */
  add(callback, delay, repeats = false) {
    const wanted = Number(delay) || 0;
    return new Timeout(this, callback, wanted > TIMEOUT_MAX ? 1 : wanted, repeats).refresh();
  }

  /** @param {number} limit */
  #earliest(limit) {
    /** @type {Timeout | undefined} */
    let first;
    for (const timer of this.pending.values()) {
      if (timer.dueAt <= limit && (first === undefined || timer.dueAt < first.dueAt)) first = timer;
    }
    return first;
  }

  /** @param {number} time */
  advanceTo(time) {
    this.now = time;
    for (let timer = this.#earliest(time); timer !== undefined; timer = this.#earliest(this.now)) {
      if (timer.repeats) timer.dueAt += Math.max(1, timer.delay);
      else timer.close();
      timer.callback();
    }
  }

  /** @type {(delay: unknown, value?: unknown, options?: { signal?: any }) => Promise<unknown>} */
  async wait(delay, value, { signal } = {}) {
    validateAbortSignal(signal, 'options.signal');
    const { promise, resolve, reject } = Promise.withResolvers();
    const timer = this.add(() => resolve(value), delay);
    const abort = () => reject(new AbortError(undefined, { cause: signal.reason }));
    const watch = signal && addAbortListener(signal, abort);
    return promise.finally(() => {
      timer.close();
      watch?.[Symbol.dispose]();
    });
  }

  /** @type {(delay: unknown, value?: unknown, options?: { signal?: any }) => AsyncGenerator<unknown>} */
  async *repeat(delay, value, options) {
    const emitter = new /** @type {any} */ (EventEmitter)();
    const ticks = on(emitter, 'tick', options);
    const timer = this.add(() => emitter.emit('tick'), delay, true);
    try {
      for await (const _ of ticks) yield value;
    } finally {
      timer.close();
    }
  }
}

/** @param {Schedule} schedule */
function mockDate(schedule) {
  const RealDate = Date;
  /** @type {Record<PropertyKey, unknown>} */
  const overrides = {
    __proto__: null,
    now: () => schedule.now,
    isMock: true,
    toString: () => RealDate.toString(),
  };
  return new Proxy(RealDate, {
    apply: () => new RealDate(schedule.now).toString(),
    construct: (_, args, newTarget) =>
      Reflect.construct(RealDate, args.length > 0 ? args : [schedule.now], newTarget),
    get: (_, key) => overrides[key] ?? Reflect.get(RealDate, key),
  });
}

/**
 * For each API, the objects to change and what to put on them.
 * @type {(api: string, schedule: Schedule) => [owner: object, members: object][]}
 */
function replacementsFor(api, schedule) {
  /** @typedef {(callback: Function, ...args: any[]) => Timeout} Start */
  /** @type {(start: Start, promised: Function) => [object, object][]} */
  function timerApi(start, promised) {
    const clear = (/** @type {unknown} */ timer) => void schedule.pending.delete(Number(timer));
    const members = {
      [api]: Object.assign(start, { [kCustomPromisify]: promised }),
      [api.replace('set', 'clear')]: clear,
    };
    return [
      [globalThis, members],
      [timerFunctions, members],
      [timerPromises, { [api]: promised }],
    ];
  }
  switch (api) {
    case 'setTimeout':
      return timerApi(
        (callback, delay, ...args) => schedule.add(() => callback(...args), delay),
        schedule.wait.bind(schedule),
      );
    case 'setInterval':
      return timerApi(
        (callback, delay, ...args) => schedule.add(() => callback(...args), delay, true),
        schedule.repeat.bind(schedule),
      );
    case 'setImmediate':
      return timerApi(
        (callback, ...args) => schedule.add(() => callback(...args), IMMEDIATELY),
        schedule.wait.bind(schedule, IMMEDIATELY),
      );
    case 'scheduler.wait':
      return [
        [
          timerPromises.scheduler,
          {
            wait: (/** @type {number} */ delay, options = {}) =>
              schedule.wait(delay, undefined, options),
          },
        ],
      ];
    case 'AbortSignal.timeout':
      return [
        [AbortSignal, { timeout: (/** @type {number} */ delay) => signalAfter(schedule, delay) }],
      ];
    default:
      return [[globalThis, { Date: mockDate(schedule) }]];
  }
}

/** @type {(schedule: Schedule, delay: number) => AbortSignal} */
function signalAfter(schedule, delay) {
  validateUint32(delay, 'delay');
  const controller = new AbortController();
  schedule.add(() => controller.abort(timeoutReason()), delay);
  return controller.signal;
}

/** @param {unknown} time */
function validateTime(time) {
  validateNumber(time, 'time');
  if (!(time >= 0)) throw invalidArgValue('time', time, 'must be a positive integer');
}

export class MockTimers {
  /** @type {Schedule | undefined} */
  #schedule = undefined;
  /** @type {(() => void)[]} */
  #undo = [];

  get #enabled() {
    if (this.#schedule) return this.#schedule;
    throw invalidState('You should enable MockTimers first by calling the .enable function');
  }

  /** @param {{ apis?: string[], now?: number | Date }} [options] */
  enable({ apis = APIS, now = 0 } = {}) {
    if (this.#schedule) throw invalidState('MockTimers is already enabled!');
    validateStringArray(apis, 'options.apis');
    for (const api of apis) {
      if (!APIS.includes(api))
        throw invalidArgValue('options.apis', api, `option ${api} is not supported`);
    }
    const start = isDate(now) ? now.getTime() : now;
    validateTime(start);
    if (apis.includes('Date') && Reflect.get(Date, 'isMock'))
      throw invalidState('Date is already being mocked!');

    const schedule = Object.assign(new Schedule(), { now: start });
    this.#schedule = schedule;
    for (const [owner, members] of apis.flatMap((api) => replacementsFor(api, schedule))) {
      for (const [key, value] of Object.entries(members)) {
        const original = Object.getOwnPropertyDescriptor(owner, key);
        this.#undo.unshift(() =>
          original
            ? Object.defineProperty(owner, key, original)
            : Reflect.deleteProperty(owner, key),
        );
        Object.defineProperty(owner, key, { value, writable: true, configurable: true });
      }
    }
  }

  /** Moves the clock, and runs the timers that become due. */
  tick(time = 1) {
    const schedule = this.#enabled;
    validateTime(time);
    schedule.advanceTo(schedule.now + time);
  }

  /** Sets the clock, and runs nothing. */
  setTime(time = 0) {
    validateTime(time);
    this.#enabled.now = time;
  }

  runAll() {
    const schedule = this.#enabled;
    schedule.advanceTo(
      schedule.pending.values().reduce((last, { dueAt }) => Math.max(last, dueAt), schedule.now),
    );
  }

  reset() {
    for (const undo of this.#undo.splice(0)) undo();
    this.#schedule = undefined;
  }

  [Symbol.dispose]() {
    this.reset();
  }
}
