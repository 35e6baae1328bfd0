// Errors with Node's codes. A module makes the errors that are its own with `codedError`.

import defer * as describe from './error_messages.js';

/** @typedef {Error & { code: string } & Record<string, any>} CodedError */

/** Marks the errors whose code is part of their heading, as in "TypeError [CODE]: message". */
export const kShowsCode = Symbol('showsCode');

/** @type {Map<ErrorConstructor | Function, any>} */
const codedTypes = new Map();

/** @param {any} Type */
function codedTypeFor(Type) {
  const Coded = class extends Type {
    toString() {
      return `${this.name} [${this.code}]: ${this.message}`;
    }
  };
  Object.defineProperties(Coded.prototype, {
    constructor: { value: Type },
    [kShowsCode]: { value: true },
  });
  codedTypes.set(Type, Coded);
  return Coded;
}

/**
 * @param {new (...args: any[]) => Error} Type
 * @param {string} code
 * @param {string} message
 * @param {object} [properties]
 * @returns {CodedError}
 */
export function codedError(Type, code, message, properties) {
  const error = new (codedTypes.get(Type) ?? codedTypeFor(Type))(message);
  error.code = code;
  return Object.assign(error, properties);
}

const NATIVE_TYPES = [Error, TypeError, RangeError, SyntaxError, URIError];

/** Of the errors from C++, these show their code in their heading, as they do in Node. */
const RESOLUTION_CODE =
  /^ERR_(MODULE_|PACKAGE_|INVALID_(MODULE|PACKAGE)_|UNSUPPORTED_(DIR|RESOLVE)_)/;

/**
 * Makes the error for a `Failure` of C++.
 * @param {number} type
 * @param {string} code
 * @param {string} message
 * @param {[string, string | number][]} properties
 */
export function errorFromNative(type, code, message, properties) {
  /** @type {any} */
  const error = RESOLUTION_CODE.test(code)
    ? codedError(NATIVE_TYPES[type], code, message)
    : new NATIVE_TYPES[type](message);
  for (let index = 0; index < properties.length; index++) {
    error[properties[index][0]] = properties[index][1];
  }
  if (code !== '') error.code = code;
  return error;
}

/**
 * @param {string} name Such as "path", "options.mode" or "first argument".
 * @param {string | string[]} expected Names of types or classes.
 * @param {unknown} actual
 */
export function invalidArgType(name, expected, actual) {
  return codedError(TypeError, 'ERR_INVALID_ARG_TYPE', describe.wrongType(name, expected, actual));
}

/**
 * @param {string} name
 * @param {unknown} value
 * @param {string} [reason]
 * @param {ErrorConstructor} [Type]
 */
export function invalidArgValue(name, value, reason = 'is invalid', Type = TypeError) {
  return codedError(Type, 'ERR_INVALID_ARG_VALUE', describe.wrongValue(name, value, reason));
}

/**
 * @param {string} name
 * @param {string} range Such as ">= 0" or "an integer".
 * @param {unknown} actual
 */
export function outOfRange(name, range, actual) {
  const received = describe.rangeValue(actual);
  const message = `The value of "${name}" is out of range. It must be ${range}. Received ${received}`;
  return codedError(RangeError, 'ERR_OUT_OF_RANGE', message);
}

/** @param {...(string | string[])} names An array lists alternatives. */
export function missingArgs(...names) {
  return codedError(TypeError, 'ERR_MISSING_ARGS', describe.missing(names));
}

/**
 * @param {string} expected Such as "instance of Promise".
 * @param {string} name The function that returned it.
 * @param {unknown} actual
 */
export function invalidReturnValue(expected, name, actual) {
  const got = describe.received(actual);
  const message = `Expected ${expected} to be returned from the "${name}" function but got ${got}.`;
  return codedError(TypeError, 'ERR_INVALID_RETURN_VALUE', message);
}

/** @param {string} type */
export function invalidThis(type) {
  return codedError(TypeError, 'ERR_INVALID_THIS', `Value of "this" must be of type ${type}`);
}

export function illegalConstructor() {
  return codedError(TypeError, 'ERR_ILLEGAL_CONSTRUCTOR', 'Illegal constructor');
}

/**
 * @param {string} reason
 * @param {ErrorConstructor} [Type]
 */
export function invalidState(reason, Type = Error) {
  return codedError(Type, 'ERR_INVALID_STATE', `Invalid state: ${reason}`);
}

/** @param {unknown} encoding */
export function unknownEncoding(encoding) {
  return codedError(
    TypeError,
    'ERR_UNKNOWN_ENCODING',
    `Unknown encoding: ${describe.plain(encoding)}`,
  );
}

/** @param {string} method One that a subclass has to supply, such as "_read()". */
export function methodNotImplemented(method) {
  return codedError(Error, 'ERR_METHOD_NOT_IMPLEMENTED', `The ${method} method is not implemented`);
}

/** @param {string} feature Something that Node has and devir lacks. */
export function notImplemented(feature) {
  return codedError(Error, 'ERR_NOT_IMPLEMENTED', `${feature} is not implemented in devir`);
}

export class AbortError extends Error {
  code = 'ABORT_ERR';
  name = 'AbortError';

  /**
   * @param {string} [message]
   * @param {ErrorOptions} [options]
   */
  constructor(message = 'The operation was aborted', options = undefined) {
    super(message, options);
  }
}
