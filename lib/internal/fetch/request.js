import { defineInterface } from '../web_interface.js';
import defer * as events from '../events/globals.js';
import { isToken } from '../http/syntax.js';
import { kCustomInspect } from '../symbols.js';
import { includeBody, Message } from './body.js';
import { toHeaderList } from './headers.js';
import { parseUrl } from './urls.js';
import { isObject, NO_OPTIONS, requireArguments, toDictionary, toEnum } from './web_idl.js';

/** @typedef {InstanceType<typeof events.AbortSignal>} AbortSignal */
/** @import { URL } from '../url/globals.js' */

const WHERE = 'Request constructor';
const STANDARD_METHODS = ['GET', 'POST', 'PUT', 'DELETE', 'HEAD', 'OPTIONS'];
const FORBIDDEN_METHODS = ['CONNECT', 'TRACE', 'TRACK'];

/** The settings that few requests change, so that most share this object. */
const DEFAULT_POLICY = Object.freeze({
  cache: 'default',
  credentials: 'same-origin',
  integrity: '',
  keepalive: false,
  mode: 'cors',
  redirect: 'follow',
  referrer: 'about:client',
  referrerPolicy: '',
  dispatcher: undefined,
});

/** @type {(...choices: string[]) => (value: unknown) => string} */
const oneOf =
  (...choices) =>
  (value) =>
    toEnum(value, choices, WHERE);

/** @type {[string, (value: unknown) => unknown][]} */
const POLICY_CONVERTERS = Object.entries({
  cache: oneOf('default', 'no-store', 'reload', 'no-cache', 'force-cache', 'only-if-cached'),
  credentials: oneOf('omit', 'same-origin', 'include'),
  integrity: String,
  keepalive: Boolean,
  mode: oneOf('same-origin', 'no-cors', 'cors'),
  redirect: oneOf('follow', 'manual', 'error'),
  referrer: (/** @type {unknown} */ value) => (value === '' ? '' : parseUrl(`${value}`).href),
  referrerPolicy: oneOf(
    '',
    'no-referrer',
    'no-referrer-when-downgrade',
    'same-origin',
    'origin',
    'strict-origin',
    'origin-when-cross-origin',
    'strict-origin-when-cross-origin',
    'unsafe-url',
  ),
  dispatcher: (/** @type {unknown} */ value) => value,
});

/** @param {string} method */
function normalizeMethod(method) {
  if (STANDARD_METHODS.includes(method)) return method;
  if (!isToken(method)) throw new TypeError(`'${method}' is not a valid HTTP method.`);
  const upper = method.toUpperCase();
  if (FORBIDDEN_METHODS.includes(upper))
    throw new TypeError(`'${method}' HTTP method is unsupported.`);
  return STANDARD_METHODS.includes(upper) ? upper : method;
}

export class RequestState extends Message {
  method = 'GET';
  url = '';
  /** @type {URL | null} */
  parsedUrl = null;
  /** @type {Readonly<Record<string, any>>} */
  policy = DEFAULT_POLICY;
  /** @type {AbortSignal | null} The signal that the request follows. */
  cause = null;
  /** @type {AbortSignal | null} */
  signal = null;

  href() {
    return this.url;
  }

  /** @returns {AbortSignal | null} */
  abortCause() {
    return this.cause;
  }

  /** @param {RequestState} other */
  copySettingsTo(other) {
    other.method = this.method;
    other.url = this.href();
    other.policy = this.policy;
    other.cause = this.abortCause();
  }

  /** @param {Record<string, any>} init */
  applySettings(init) {
    for (const [name, convert] of POLICY_CONVERTERS) {
      const value = init[name];
      if (value !== undefined) this.policy = { ...this.policy, [name]: convert(value) };
    }
    if (this.policy.cache === 'only-if-cached' && this.policy.mode !== 'same-origin') {
      throw new TypeError("'only-if-cached' can be set only with 'same-origin' mode");
    }
    const { method, signal, duplex, window } = init;
    if (window !== undefined && window !== null)
      throw new TypeError("'window' option must be null");
    if (duplex !== undefined) toEnum(duplex, ['half'], WHERE);
    if (method !== undefined) this.method = normalizeMethod(`${method}`);
    if (signal === undefined) return;
    if (signal !== null && typeof signal.addEventListener !== 'function') {
      throw new TypeError(`${WHERE}: Expected signal to be an instance of AbortSignal.`);
    }
    this.cause = signal;
  }
}

/** Lets this module make a `Request` around a state that exists. */
const kAdopt = Symbol('adopt');

/** @type {(value: object) => RequestState | undefined} */
let stateIn;

/** @param {RequestState} state */
export function requestAround(state) {
  return new Request(kAdopt, state);
}

/**
 * Frameworks pass objects that only inherit from `Request` and forward to a real one.
 * @param {any} request
 */
function stateOfLookalike(request) {
  const { url, method, headers, body, signal, redirect } = request;
  return makeRequestState(url, { method, headers, body, signal, redirect, duplex: 'half' });
}

/**
 * What `new Request(input, options)` holds.
 * @param {unknown} input
 * @param {unknown} options
 * @returns {RequestState}
 */
export function makeRequestState(input, options) {
  const init = toDictionary(options, WHERE);
  const state = new RequestState();
  let original;
  if (isObject(input)) {
    original = stateIn(input) ?? (input instanceof Request ? stateOfLookalike(input) : undefined);
  }
  if (original !== undefined) {
    original.copySettingsTo(state);
  } else {
    const url = parseUrl(`${input}`);
    if (url.username !== '' || url.password !== '') {
      throw new TypeError(
        `Request cannot be constructed from a URL that includes credentials: ${input}`,
      );
    }
    state.parsedUrl = url;
    state.url = url.href;
  }
  if (init !== NO_OPTIONS) state.applySettings(init);

  const { headers, body = null } = init;
  if (headers !== undefined) state.list = toHeaderList(headers);
  else if (original !== undefined) state.list = original.headerList().slice();

  if (body === null && !original?.hasBody) return state;
  if (state.method === 'GET' || state.method === 'HEAD') {
    throw new TypeError('Request with GET/HEAD method cannot have body.');
  }
  if (body !== null) {
    state.setBody(body);
    if (state.source === null && init.duplex === undefined) {
      throw new TypeError('RequestInit: duplex option is required when sending a body.');
    }
  } else if (original !== undefined) {
    if (original.isUnusable) {
      throw new TypeError(
        'Cannot construct a Request with a Request object that has already been used.',
      );
    }
    original.takeBody();
    if (original.stream === null) state.source = original.source;
    else state.setBody(original.stream[Symbol.asyncIterator]());
  }
  return state;
}

/** @param {AbortSignal | null} cause */
function signalFollowing(cause) {
  if (cause instanceof events.AbortSignal) return events.AbortSignal.any([cause]);
  const controller = new events.AbortController();
  /** @type {any} A signal of a package's own making. */
  const foreign = cause;
  if (foreign?.aborted) controller.abort(foreign.reason);
  else foreign?.addEventListener('abort', () => controller.abort(foreign.reason), { once: true });
  return controller.signal;
}

export class Request {
  /** @type {RequestState} */
  #state;

  /**
   * @param {unknown} input
   * @param {any} [init]
   */
  constructor(input, init = undefined) {
    requireArguments(arguments.length, 1, WHERE);
    this.#state = input === kAdopt ? init : makeRequestState(input, init);
  }

  get method() {
    return this.#state.method;
  }

  get url() {
    return this.#state.href();
  }

  get headers() {
    return this.#state.headersObject();
  }

  get signal() {
    this.#state.signal ??= signalFollowing(this.#state.abortCause());
    return this.#state.signal;
  }

  get destination() {
    return '';
  }

  get duplex() {
    return 'half';
  }

  get isReloadNavigation() {
    return false;
  }

  get isHistoryNavigation() {
    return false;
  }

  clone() {
    if (this.#state.isUnusable)
      throw new TypeError('Request.clone: Body has already been consumed.');
    const copy = new RequestState();
    this.#state.copySettingsTo(copy);
    this.#state.copyContentTo(copy);
    return requestAround(copy);
  }

  /** @type {(depth: number, options: object, inspect: Function) => string} */
  [kCustomInspect](_depth, options, inspect) {
    const names = ['method', 'url', 'headers', 'destination', ...POLICY_NAMES, 'signal'];
    const shown = names.map((name) => [name, Reflect.get(this, name)]);
    return `Request ${inspect(Object.fromEntries(shown), options)}`;
  }

  static {
    stateIn = (value) => (#state in value ? value.#state : undefined);
    includeBody(Request, (request) => request.#state);
  }
}

const POLICY_NAMES = Object.keys(DEFAULT_POLICY).filter((name) => name !== 'dispatcher');
for (const name of POLICY_NAMES) {
  Object.defineProperty(Request.prototype, name, {
    configurable: true,
    get() {
      return /** @type {RequestState} */ (stateIn(this)).policy[name];
    },
  });
}
defineInterface(Request);
