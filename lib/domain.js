// Domains. The stack of entered domains is part of the async context, so it follows callbacks.

import asyncHooks from './async_hooks.js';
import { EventEmitter } from './internal/events/emitter.js';
import { unhandledError } from './internal/events/emitter_problems.js';
import { nextTick } from './internal/loop/ticks.js';
import { process } from './internal/process/object.js';
import { interceptUncaught } from './internal/process/uncaught.js';

/**
 * The domains that are entered, from the outermost in, and the turn of the event loop in which
 * they were. A later callback belongs only to the innermost.
 * @typedef {{ domains: Domain[], isCurrent: boolean, wasExited: boolean }} Entered
 */

/** @type {import('./internal/async_hooks/local_storage.js').AsyncLocalStorage<Entered>} */
const storage = new asyncHooks.AsyncLocalStorage();

/** @type {any} */
const Emitter = EventEmitter;
const { emit } = Emitter.prototype;
const { init } = Emitter;

function stack() {
  const { domains = [], isCurrent = true } = storage.getStore() ?? {};
  return isCurrent ? domains : domains.slice(-1);
}

/** @type {(domains: Domain[], wasExited?: boolean) => void} */
function setStack(domains, wasExited = false) {
  const entered = { domains, isCurrent: true, wasExited };
  storage.enterWith(entered);
  if (domains.length > 1 && unsettled.push(entered) === 1) nextTick(settle);
}

/** @type {Entered[]} */
const unsettled = [];

function settle() {
  for (const entered of unsettled.splice(0)) entered.isCurrent = false;
}

/** @type {(object: object, domain: unknown) => void} */
function setDomain(object, domain) {
  Reflect.defineProperty(object, 'domain', {
    value: domain,
    writable: true,
    configurable: true,
    enumerable: false,
  });
}

/** @type {(error: any, domain: Domain, marks: object) => void} */
function mark(error, domain, marks) {
  if (Object(error) !== error) return;
  setDomain(error, domain);
  for (const [key, value] of Object.entries(marks)) Reflect.set(error, key, value);
}

/**
 * A domain's handler runs outside it, so that an error in the handler goes to the next one out.
 * @param {Domain} domain
 */
function leave(domain) {
  const domains = stack();
  setStack(domains.slice(0, domains.findLastIndex((each) => each !== domain) + 1), true);
}

class Domain extends Emitter {
  /** @type {any[]} */
  members = [];

  enter() {
    setStack([...stack(), this]);
  }

  exit() {
    const index = stack().lastIndexOf(this);
    if (index >= 0) setStack(stack().slice(0, index), true);
  }

  /** @param {any} member An emitter or a timer. */
  add(member) {
    if (member.domain === this) return;
    member.domain?.remove(member);
    // Domains that were members of each other would pass an error round for ever.
    for (let outer = this.domain; outer; outer = outer.domain) if (outer === member) return;
    setDomain(member, this);
    this.members.push(member);
    if (typeof member._onTimeout === 'function') member._onTimeout = this.bind(member._onTimeout);
  }

  /** @param {any} member */
  remove(member) {
    member.domain = null;
    this.members = this.members.filter((each) => each !== member);
  }

  /** @type {(work: Function, ...args: unknown[]) => unknown} */
  run(work, ...args) {
    return this.bind(work).apply(this, args);
  }

  /** @param {Function} callback */
  bind(callback) {
    const domain = this;
    /** @type {(this: unknown, ...args: unknown[]) => unknown} */
    function runBound(...args) {
      // If the callback throws, the domain stays entered, which is how the error finds it.
      domain.enter();
      const result = callback.apply(this, args);
      domain.exit();
      return result;
    }
    setDomain(runBound, this);
    return runBound;
  }

  /** @param {Function} callback Gets all but the first argument, unless that is an error. */
  intercept(callback) {
    const domain = this;
    const bound = this.bind(callback);
    return /** @type {(this: unknown, error: unknown, ...args: unknown[]) => unknown} */ (
      function runIntercepted(error, ...args) {
        if (!(error instanceof Error)) return bound.apply(this, args);
        mark(error, domain, { domainBound: callback, domainThrown: false });
        domain.emit('error', error);
      }
    );
  }
}

/**
 * Offers an uncaught error to the entered domains, from the innermost out.
 * @param {unknown} error
 * @returns {boolean} Whether one took it.
 */
function handleUncaught(error) {
  const domain = stack().findLast((each) => each.listenerCount('error') > 0);
  if (domain === undefined) {
    setStack([]);
    return false;
  }
  mark(error, domain, { domainThrown: true });
  setStack(stack().slice(0, stack().lastIndexOf(domain) + 1));
  leave(domain);
  try {
    domain.emit('error', error);
  } catch (failure) {
    if (!handleUncaught(failure)) throw failure;
  }
  setStack([]);
  return true;
}

/** @type {(emitter: any, domain: Domain, value: unknown) => void} */
function forwardError(emitter, domain, value) {
  const error = value || unhandledError(undefined);
  mark(error, domain, { domainEmitter: emitter, domainThrown: false });
  const entered = stack();
  leave(domain);
  domain.emit('error', error);
  setStack(entered);
}

/** @type {(this: any, options?: object) => void} */
Emitter.init = function (options) {
  setDomain(this, this instanceof Domain ? null : (stack().at(-1) ?? null));
  init.call(this, options);
};

/** @type {(this: any, name: string | symbol, ...args: unknown[]) => boolean} */
Emitter.prototype.emit = function (name, ...args) {
  const { domain } = this;
  const isError = name === 'error';
  if (
    !(domain instanceof Domain) ||
    this === process ||
    (isError && this.listenerCount(name) > 0)
  ) {
    return emit.call(this, name, ...args);
  }
  if (!isError) return domain.bind(emit).call(this, name, ...args);
  forwardError(this, domain, args[0]);
  return false;
};
Emitter.usingDomains = true;
interceptUncaught(handleUncaught);

/** @type {PropertyDescriptor} */
const active = {
  enumerable: true,
  configurable: true,
  get: () => stack().at(-1) ?? (storage.getStore()?.wasExited ? undefined : null),
  set: (domain) => setStack(domain instanceof Domain ? [domain] : []),
};
Object.defineProperty(process, 'domain', active);

const create = () => new Domain();

export default Object.defineProperties(
  { Domain, create, createDomain: create },
  { active, _stack: { get: stack, enumerable: true } },
);
