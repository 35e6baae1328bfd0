// Groups of channels that follow one operation from its start to its end.

import { invalidArgType } from '../errors.js';
import { validateFunction } from '../validators.js';
import { Channel, channel } from './channel.js';

/** @typedef {Record<string, any>} Context */
/** @typedef {'start' | 'end' | 'asyncStart' | 'asyncEnd' | 'error'} Event */
/** @typedef {string | Record<string, Channel>} Source A name, or the channels themselves. */

/** @type {(source: Source, event: string) => Channel} */
function channelFor(source, event) {
  if (typeof source === 'string') return channel(`tracing:${source}:${event}`);
  if (typeof source !== 'object' || source === null) {
    throw invalidArgType('nameOrChannels', ['string', 'object', 'TracingChannel'], source);
  }
  const given = source[event];
  if (!(given instanceof Channel))
    throw invalidArgType(`nameOrChannels.${event}`, ['Channel'], given);
  return given;
}

class ChannelGroup {
  /** @type {[event: string, channel: Channel][]} */
  #members = [];

  /**
   * @param {Source} source
   * @param {string[]} events Each becomes a property.
   */
  constructor(source, events) {
    for (const event of events) {
      const value = channelFor(source, event);
      Object.defineProperty(this, event, { value });
      this.#members.push([event, value]);
    }
  }

  get hasSubscribers() {
    return this.#members.some((member) => member[1].hasSubscribers);
  }

  /** @param {Record<string, import('./channel.js').Subscriber>} handlers */
  subscribe(handlers) {
    for (const [event, member] of this.#members) {
      if (handlers[event]) member.subscribe(handlers[event]);
    }
  }

  /** @param {Record<string, import('./channel.js').Subscriber>} handlers */
  unsubscribe(handlers) {
    const handled = this.#members.filter(([event]) => handlers[event]);
    return handled.map(([event, member]) => member.unsubscribe(handlers[event])).every(Boolean);
  }
}

/** @type {new (source: Source, events: string[]) => ChannelGroup & Record<Event, Channel>} */
const Group = /** @type {any} */ (ChannelGroup);

/**
 * Runs `body` in the stores of `start`, and then publishes on `end`.
 * @type {(start: Channel, end: Channel, context: Context, body: () => unknown) => any}
 */
function runBetween(start, end, context, body) {
  return start.runStores(context, () => {
    try {
      return body();
    } finally {
      end.publish(context);
    }
  });
}

export class BoundedChannel extends Group {
  /** @param {Source} source */
  constructor(source) {
    super(source, ['start', 'end']);
  }

  /** @type {(context: Context, fn: Function, thisArg?: unknown, ...args: unknown[]) => any} */
  run(context, fn, thisArg, ...args) {
    return runBetween(this.start, this.end, context ?? {}, () => Reflect.apply(fn, thisArg, args));
  }

  /** @type {(context?: Context) => Disposable} */
  withScope(context = {}) {
    const scope = new DisposableStack();
    scope.use(this.start.withStoreScope(context));
    scope.defer(() => this.end.publish(context));
    return scope;
  }
}

export class TracingChannel extends Group {
  /** @param {Source} source */
  constructor(source) {
    super(source, ['start', 'end', 'asyncStart', 'asyncEnd', 'error']);
  }

  /** @type {(fn: Function, context?: Context, thisArg?: unknown, ...args: unknown[]) => any} */
  traceSync(fn, context = {}, thisArg, ...args) {
    if (!this.hasSubscribers) return Reflect.apply(fn, thisArg, args);
    return this.#trace(context, () => {
      context.result = Reflect.apply(fn, thisArg, args);
      return context.result;
    });
  }

  /** @type {(fn: Function, context?: Context, thisArg?: unknown, ...args: unknown[]) => any} */
  tracePromise(fn, context = {}, thisArg, ...args) {
    if (!this.hasSubscribers) return Reflect.apply(fn, thisArg, args);
    /** @param {unknown} result */
    const onResult = (result) => {
      context.result = result;
      return this.#continue(context, () => result);
    };
    /** @param {unknown} error */
    const onError = (error) => {
      this.#fail(context, error);
      this.#continue(context, () => {});
      throw error;
    };
    return this.#trace(context, () => {
      const returned = Reflect.apply(fn, thisArg, args);
      if (typeof returned?.then === 'function') return returned.then(onResult, onError);
      context.result = returned;
      return returned;
    });
  }

  /** @type {(fn: Function, position?: number, context?: Context, thisArg?: unknown, ...args: unknown[]) => any} */
  traceCallback(fn, position = -1, context = {}, thisArg, ...args) {
    if (!this.hasSubscribers) return Reflect.apply(fn, thisArg, args);
    const callback = /** @type {Function} */ (args.at(position));
    validateFunction(callback, 'callback');
    const tracer = this;
    /** @type {(this: unknown, ...outcome: any[]) => unknown} */
    function traced(...outcome) {
      if (outcome[0]) tracer.#fail(context, outcome[0]);
      else context.result = outcome[1];
      return tracer.#continue(context, () => Reflect.apply(callback, this, outcome));
    }
    args.splice(position, 1, traced);
    return this.#trace(context, () => Reflect.apply(fn, thisArg, args));
  }

  /** @type {(context: Context, body: () => unknown) => any} */
  #trace(context, body) {
    return runBetween(this.start, this.end, context, () => {
      try {
        return body();
      } catch (error) {
        this.#fail(context, error);
        throw error;
      }
    });
  }

  /** @type {(context: Context, body: () => unknown) => any} */
  #continue(context, body) {
    return runBetween(this.asyncStart, this.asyncEnd, context, body);
  }

  /** @type {(context: Context, error: unknown) => void} */
  #fail(context, error) {
    context.error = error;
    this.error.publish(context);
  }
}
