import { kCustomInspect } from '../symbols.js';
import defer * as inspection from '../util/inspect.js';
import { validateObject } from '../validators.js';
import defer * as messages from './failure_message.js';

const MOST_LINES = 10;
/** Below the length at which `inspect` cuts a string itself. */
const LONGEST_VALUE = 9488;

/** @param {unknown} value */
function abridged(value) {
  if (typeof value !== 'string') return value;
  const lines = value.split('\n', MOST_LINES + 1);
  if (lines.length > MOST_LINES) return `${lines.slice(0, MOST_LINES).join('\n')}\n...`;
  return value.length > LONGEST_VALUE ? `${value.slice(0, LONGEST_VALUE)}...` : value;
}

export class AssertionError extends Error {
  /** @param {Record<string, any>} options */
  constructor(options) {
    validateObject(options, 'options');
    const { message, actual, expected, operator, stackStartFn, diff = 'simple' } = options;
    const custom = message === undefined || message === null ? undefined : String(message);
    super(messages.failureMessage({ actual, expected, operator, isFull: diff === 'full' }, custom));

    this.generatedMessage = !message;
    // The heading of the stack is fixed when it is first read.
    const name = 'AssertionError [ERR_ASSERTION]';
    Object.defineProperty(this, 'name', { value: name, writable: true, configurable: true });
    this.code = 'ERR_ASSERTION';
    this.actual = actual;
    this.expected = expected;
    this.operator = operator;
    Error.captureStackTrace(this, stackStartFn ?? options.stackStartFunction ?? new.target);
    void this.stack;
    this.name = 'AssertionError';
    this.diff = diff;
  }

  toString() {
    return `${this.name} [${this.code}]: ${this.message}`;
  }

  /**
   * The message has the values in full, so the properties only hint at them.
   * @type {(depth: number, options: object) => string}
   */
  [kCustomInspect](_depth, options) {
    const { actual, expected } = this;
    this.actual = abridged(actual);
    this.expected = abridged(expected);
    try {
      return inspection.inspect(this, { ...options, customInspect: false, depth: 0 });
    } finally {
      Object.assign(this, { actual, expected });
    }
  }
}
