import { kClone } from '../symbols.js';
import { defineWebClass } from './web_class.js';

/** The legacy constants in the order of their codes, from 1, each with the name that has it. */
const LEGACY_CODES = {
  INDEX_SIZE_ERR: 'IndexSizeError',
  DOMSTRING_SIZE_ERR: null,
  HIERARCHY_REQUEST_ERR: 'HierarchyRequestError',
  WRONG_DOCUMENT_ERR: 'WrongDocumentError',
  INVALID_CHARACTER_ERR: 'InvalidCharacterError',
  NO_DATA_ALLOWED_ERR: null,
  NO_MODIFICATION_ALLOWED_ERR: 'NoModificationAllowedError',
  NOT_FOUND_ERR: 'NotFoundError',
  NOT_SUPPORTED_ERR: 'NotSupportedError',
  INUSE_ATTRIBUTE_ERR: 'InUseAttributeError',
  INVALID_STATE_ERR: 'InvalidStateError',
  SYNTAX_ERR: 'SyntaxError',
  INVALID_MODIFICATION_ERR: 'InvalidModificationError',
  NAMESPACE_ERR: 'NamespaceError',
  INVALID_ACCESS_ERR: 'InvalidAccessError',
  VALIDATION_ERR: null,
  TYPE_MISMATCH_ERR: 'TypeMismatchError',
  SECURITY_ERR: 'SecurityError',
  NETWORK_ERR: 'NetworkError',
  ABORT_ERR: 'AbortError',
  URL_MISMATCH_ERR: 'URLMismatchError',
  QUOTA_EXCEEDED_ERR: 'QuotaExceededError',
  TIMEOUT_ERR: 'TimeoutError',
  INVALID_NODE_TYPE_ERR: 'InvalidNodeTypeError',
  DATA_CLONE_ERR: 'DataCloneError',
};
const NAMES = Object.values(LEGACY_CODES);
const MODULE = 'internal/events/dom_exception';

/** @type {any} Its subclass has getters where `Error` is declared to have fields. */
const BaseError = Error;

export class DOMException extends BaseError {
  #name;
  #message;

  /**
   * @param {unknown} [message]
   * @param {string | { name?: string, cause?: unknown }} [options] The name, or that and a cause.
   */
  constructor(message = '', options = 'Error') {
    const isDictionary = typeof options === 'object' && options !== null;
    super(undefined, isDictionary ? options : undefined);
    this.#message = `${message}`;
    this.#name = `${isDictionary ? (options.name ?? 'Error') : options}`;
  }

  get name() {
    return this.#name;
  }

  get message() {
    return this.#message;
  }

  get code() {
    return NAMES.indexOf(this.#name) + 1;
  }

  [kClone]() {
    const data = { name: this.#name, message: this.#message, stack: this.stack };
    return { module: MODULE, revive: 'reviveException', data };
  }
}
defineWebClass(
  DOMException,
  Object.fromEntries(Object.keys(LEGACY_CODES).map((name, index) => [name, index + 1])),
);

/** @type {(value: unknown, name: string) => number | null} */
function toAmount(value, name) {
  if (value === undefined) return null;
  const amount = Number(value);
  if (!Number.isFinite(amount)) throw new TypeError(`options.${name} must be a finite number`);
  if (amount < 0) throw new RangeError(`options.${name} must not be negative`);
  return amount;
}

export class QuotaExceededError extends DOMException {
  #quota;
  #requested;

  /**
   * @param {unknown} [message]
   * @param {{ quota?: number | null, requested?: number | null }} [options]
   */
  constructor(message = '', options = undefined) {
    super(message, 'QuotaExceededError');
    this.#quota = toAmount(options?.quota, 'quota');
    this.#requested = toAmount(options?.requested, 'requested');
    if (this.#quota !== null && this.#requested !== null && this.#requested < this.#quota) {
      throw new RangeError('options.requested must not be less than options.quota');
    }
  }

  get quota() {
    return this.#quota;
  }

  get requested() {
    return this.#requested;
  }

  [kClone]() {
    const clone = super[kClone]();
    const amounts = { quota: this.#quota ?? undefined, requested: this.#requested ?? undefined };
    return { ...clone, data: { ...clone.data, amounts } };
  }
}
defineWebClass(QuotaExceededError);

/** @param {{ name: string, message: string, stack: string, amounts?: object }} data */
export function reviveException({ name, message, stack, amounts }) {
  const exception = amounts
    ? new QuotaExceededError(message, amounts)
    : new DOMException(message, name);
  exception.stack = stack;
  return exception;
}
