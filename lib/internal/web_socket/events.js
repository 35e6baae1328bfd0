import { defineInterface } from '../web_interface.js';
import { Event } from '../events/globals.js';
import { requireArguments, toDictionary, toUsvString } from '../fetch/web_idl.js';

export class CloseEvent extends Event {
  #wasClean;
  #code;
  #reason;

  /**
   * @param {string} type
   * @param {any} [init]
   */
  constructor(type, init = undefined) {
    requireArguments(arguments.length, 1, 'CloseEvent constructor');
    const { wasClean, code, reason = '' } = toDictionary(init, 'CloseEvent constructor');
    super(type, init ?? undefined);
    this.#wasClean = Boolean(wasClean);
    this.#code = code & 0xffff;
    this.#reason = toUsvString(reason);
  }

  get wasClean() {
    return this.#wasClean;
  }

  get code() {
    return this.#code;
  }

  get reason() {
    return this.#reason;
  }
}
defineInterface(CloseEvent);

export class ErrorEvent extends Event {
  #details;

  /**
   * @param {string} type
   * @param {any} [init]
   */
  constructor(type, init = undefined) {
    requireArguments(arguments.length, 1, 'ErrorEvent constructor');
    const {
      message = '',
      filename = '',
      lineno,
      colno,
      error,
    } = toDictionary(init, 'ErrorEvent constructor');
    super(type, init ?? undefined);
    this.#details = {
      message: `${message}`,
      filename: toUsvString(filename),
      lineno: lineno >>> 0,
      colno: colno >>> 0,
      error,
    };
  }

  get message() {
    return this.#details.message;
  }

  get filename() {
    return this.#details.filename;
  }

  get lineno() {
    return this.#details.lineno;
  }

  get colno() {
    return this.#details.colno;
  }

  get error() {
    return this.#details.error;
  }
}
defineInterface(ErrorEvent);
