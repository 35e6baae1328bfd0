import { defineInterface } from '../web_interface.js';
import { hasInvalidCharacter } from '../http/syntax.js';
import { kCustomInspect } from '../symbols.js';
import { includeBody, Message } from './body.js';
import { toHeaderList } from './headers.js';
import { parseUrl, withoutFragment } from './urls.js';
import { requireArguments, toDictionary } from './web_idl.js';

export const REDIRECT_STATUSES = [301, 302, 303, 307, 308];

/** @param {number} status */
export function isNullBodyStatus(status) {
  return status === 101 || status === 204 || status === 205 || status === 304;
}

export class ResponseState extends Message {
  status = 200;
  statusText = '';
  type = 'default';
  url = '';
  redirected = false;
  /** Whether fetch has undone the Content-Encoding that the headers still name. */
  wasDecoded = false;
  /** @type {{ aborted: boolean, reason: unknown } | null} That of the fetch. */
  signal = null;

  /** An abort counts until the body is read, even if all of it has arrived. */
  readBytes() {
    if (this.signal?.aborted && !this.isUnusable) throw this.signal.reason;
    return super.readBytes();
  }

  /**
   * @param {unknown} init
   * @param {boolean} hasBody
   */
  initialize(init, hasBody) {
    const { headers, status, statusText } = toDictionary(init, 'Response constructor');
    if (status !== undefined) this.status = status & 0xffff;
    if (this.status < 200 || this.status > 599) {
      throw new RangeError('init["status"] must be in the range of 200 to 599, inclusive.');
    }
    if (statusText !== undefined) {
      this.statusText = `${statusText}`;
      if (hasInvalidCharacter(this.statusText)) throw new TypeError('Invalid statusText');
    }
    if (headers !== undefined) this.list = toHeaderList(headers);
    if (hasBody && isNullBodyStatus(this.status)) {
      throw new TypeError(`Response constructor: Invalid response status code ${this.status}`);
    }
  }
}

/** Lets this module make a `Response` around a state that exists. */
const kAdopt = Symbol('adopt');

/** @type {(value: object) => ResponseState | undefined} */
let stateIn;

/** @param {ResponseState} state */
export function responseAround(state) {
  return new Response(kAdopt, state);
}

/**
 * Undefined if the value is no `Response`.
 * @param {unknown} value
 */
export function responseStateOf(value) {
  return typeof value === 'object' && value !== null ? stateIn(value) : undefined;
}

export class Response {
  /** @type {ResponseState} */
  #state;

  /**
   * @param {unknown} [body]
   * @param {any} [init]
   */
  constructor(body = null, init = undefined) {
    if (body === kAdopt) {
      this.#state = init;
      return;
    }
    this.#state = new ResponseState();
    if (init !== undefined) this.#state.initialize(init, body !== null);
    if (body !== null) this.#state.setBody(body);
  }

  static error() {
    const state = new ResponseState();
    state.type = 'error';
    state.status = 0;
    state.isImmutable = true;
    return responseAround(state);
  }

  /**
   * @param {unknown} data
   * @param {unknown} [init]
   */
  static json(data, init = undefined) {
    const text = JSON.stringify(data);
    if (text === undefined) throw new TypeError('Value is not JSON serializable');
    const state = new ResponseState();
    if (init !== undefined) state.initialize(init, true);
    state.source = text;
    state.implyType('application/json');
    return responseAround(state);
  }

  /**
   * @param {unknown} url
   * @param {number} [status]
   */
  static redirect(url, status = 302) {
    requireArguments(arguments.length, 1, 'Response.redirect');
    const state = new ResponseState();
    state.list = ['location', 'location', parseUrl(`${url}`).href];
    state.status = status & 0xffff;
    if (!REDIRECT_STATUSES.includes(state.status))
      throw new RangeError(`Invalid status code ${status}`);
    state.isImmutable = true;
    return responseAround(state);
  }

  get type() {
    return this.#state.type;
  }

  get url() {
    return withoutFragment(this.#state.url);
  }

  get redirected() {
    return this.#state.redirected;
  }

  get status() {
    return this.#state.status;
  }

  get ok() {
    return this.#state.status >= 200 && this.#state.status <= 299;
  }

  get statusText() {
    return this.#state.statusText;
  }

  get headers() {
    return this.#state.headersObject();
  }

  clone() {
    const state = this.#state;
    if (state.isUnusable) throw new TypeError('Response.clone: Body has already been consumed.');
    const { status, statusText, type, url, redirected, wasDecoded } = state;
    const copy = Object.assign(new ResponseState(), {
      status,
      statusText,
      type,
      url,
      redirected,
      wasDecoded,
    });
    state.copyContentTo(copy);
    return responseAround(copy);
  }

  /** @type {(depth: number, options: object, inspect: Function) => string} */
  [kCustomInspect](_depth, options, inspect) {
    const names = [
      'status',
      'statusText',
      'headers',
      'body',
      'bodyUsed',
      'ok',
      'redirected',
      'type',
      'url',
    ];
    const shown = names.map((name) => [name, Reflect.get(this, name)]);
    return `Response ${inspect(Object.fromEntries(shown), options)}`;
  }

  static {
    stateIn = (value) => (#state in value ? value.#state : undefined);
    includeBody(Response, (response) => response.#state);
  }
}
defineInterface(Response);
