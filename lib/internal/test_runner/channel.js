// How a test file reports to the runner that started it: as marked lines among its own output,
// which keeps the two in order.

import defer * as v8 from '../v8/serialization.js';
import defer * as buffers from '../buffer/globals.js';
import { kCustomInspect } from '../symbols.js';
import defer * as inspection from '../util/inspect.js';
import { testFailure } from './failure.js';
import { openDestination } from './reporters/connect.js';

/** @typedef {import('./tally.js').TestEvent} TestEvent */

const MARK = '\x1e\x02test:';

/**
 * A value as text, or else its description if it cannot be copied.
 * @param {unknown} value
 * @returns {string}
 */
function pack(value) {
  try {
    return v8.serialize(value).toString('base64');
  } catch {
    return pack(inspection.inspect(value));
  }
}

/** @param {string} text */
const unpack = (text) => v8.deserialize(buffers.Buffer.from(text, 'base64'));

/** @param {any} cause */
function packCause(cause) {
  if (!(cause instanceof Error)) return { value: pack(cause) };
  const fields = Object.entries(cause).map(([key, value]) => [key, pack(value)]);
  const { name, message, stack } = cause;
  return { name, message, stack, fields, shown: inspection.inspect(cause) };
}

/** @param {any} packed */
function unpackCause({ value, name, message, stack, fields, shown }) {
  if (value !== undefined) return unpack(value);
  const cause = new Error(message);
  for (const [key, field] of fields) Reflect.set(cause, key, unpack(field));
  return Object.defineProperties(cause, {
    name: { value: name, writable: true, configurable: true },
    stack: { value: stack, writable: true, configurable: true },
    [kCustomInspect]: { value: () => shown },
  });
}

/** Returns the function that sends an event to the runner. */
export function openChannel() {
  const { write } = openDestination('stdout');
  return (/** @type {TestEvent} */ event) => write(toLine(event));
}

/** @param {TestEvent} event */
function toLine({ type, data }) {
  const error = data.details?.error;
  const packed = { ...data };
  if (error)
    packed.details = {
      ...data.details,
      error: { cause: packCause(error.cause), failureType: error.failureType },
    };
  if (data.data !== undefined) packed.data = pack(data.data);
  return `${MARK}${JSON.stringify({ type, data: packed })}\n`;
}

/**
 * Splits a line of a test file's output into what the file printed and the event that follows it.
 * @param {string} line With its line break.
 * @returns {{ text: string, event?: TestEvent }}
 */
export function receive(line) {
  const start = line.indexOf(MARK);
  if (start < 0) return { text: line };
  /** @type {TestEvent} */
  let event;
  try {
    event = JSON.parse(line.slice(start + MARK.length));
  } catch {
    return { text: line };
  }
  const { details, data } = event.data;
  if (details?.error)
    details.error = testFailure(unpackCause(details.error.cause), details.error.failureType);
  if (data !== undefined) event.data.data = unpack(data);
  return { text: line.slice(0, start), event };
}
